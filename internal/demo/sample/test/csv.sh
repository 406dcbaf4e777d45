. ./test/expect.sh
. ./csv.sh
expect "a comma" "$(field 'a, b')" '"a, b"'
expect "quotes" "$(field 'a "b"')" '"a ""b"""'

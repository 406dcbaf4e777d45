. ./test/expect.sh
. ./money.sh
expect "whole dollars" "$(dollars 1250)" 12.50
expect "a leading zero" "$(dollars 1205)" 12.05

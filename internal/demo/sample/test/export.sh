. ./test/expect.sh
expect "every invoice" "$(. ./export.sh)" 'customer,amount
"Acme, Inc.",12.05
"The ""Best"" Bakery",990.00
"Corner shop",0.07'

# Prints every invoice as CSV.
. ./money.sh
. ./csv.sh

echo customer,amount
while read -r cents customer; do
  echo "$(field "$customer"),$(dollars "$cents")"
done < invoices.txt

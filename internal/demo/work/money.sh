# dollars CENTS prints an amount such as 12.05.
dollars() {
  printf '%d.%02d\n' $(($1 / 100)) $(($1 % 100))
}

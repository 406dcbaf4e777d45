# field TEXT prints TEXT as one CSV field.
field() {
  rest=$1 quoted=
  while [ "${rest#*\"}" != "$rest" ]; do
    quoted=$quoted${rest%%\"*}\"\"
    rest=${rest#*\"}
  done
  printf '"%s"\n' "$quoted$rest"
}

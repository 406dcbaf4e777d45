expect() {
  if [ "$2" != "$3" ]; then
    echo "FAIL $1: got $2, want $3"
    exit 1
  fi
  echo "ok $1"
}

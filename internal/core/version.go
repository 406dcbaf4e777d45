package core

// Version is the newest release in CHANGELOG.md. It is in the source, so that every way to build Routa gives the same.
const Version = "0.2.0"

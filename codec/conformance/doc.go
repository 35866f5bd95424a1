// Package conformance compares Kryoscope with live Spark. Its tests need the build tag
// conformance; docs/contributing/testing.md says how to run them.
package conformance

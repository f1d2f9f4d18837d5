// Package dataset supplies samples to train on: logic gates, seeded clouds with
// a known boundary, Iris, handwritten digits and a table of your own. It also
// splits them into a training part and a test part, and scales their inputs.
//
// Every function returns fresh data, and the same seed always gives the same data.
package dataset

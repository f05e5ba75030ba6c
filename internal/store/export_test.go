package store

// InCollection is for the test of its query plan.
var InCollection = inCollection

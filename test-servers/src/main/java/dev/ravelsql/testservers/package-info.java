/** Real servers on loopback ports, for the tests and benchmarks of remote stores. They share no code with Ravel. */
package dev.ravelsql.testservers;

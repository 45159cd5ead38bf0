/** The benchmark's stores and queries, and JMH benchmarks of whole queries. */
package dev.ravelsql.jmh.query;

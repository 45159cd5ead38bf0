/** TPC-H's tables as Parquet files, and its queries, for tests and benchmarks. */
package dev.ravelsql.testtpch;

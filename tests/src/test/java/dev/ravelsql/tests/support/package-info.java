/** Ravel and its oracle, DuckDB, behind one form of result. */
package dev.ravelsql.tests.support;

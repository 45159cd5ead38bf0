/** Times Ravel beside xarray and DuckDB in one run, and checks that all three give the same answers. */
package dev.ravelsql.jmh.compare;

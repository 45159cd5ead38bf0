/**
 * From arrays with named dimensions and CF attributes to tables, whatever format they were stored in. A format
 * describes each array as a {@link dev.ravelsql.storage.zarr.cf.Variable}, and
 * {@link dev.ravelsql.storage.zarr.cf.Tables} does the rest.
 */
package dev.ravelsql.storage.zarr.cf;

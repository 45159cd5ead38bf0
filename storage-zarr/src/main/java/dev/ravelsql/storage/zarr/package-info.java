/**
 * Zarr v2 and v3 stores as grids.
 *
 * <pre>
 * metadata   a store's JSON, in the same terms for both versions
 * chunk      stored values of a selection, by way of codec
 * cf         CF decoding and tables, for any format
 * </pre>
 *
 * {@link dev.ravelsql.storage.zarr.ZarrConnector} joins the three, and keeps a store's metadata fresh.
 */
package dev.ravelsql.storage.zarr;

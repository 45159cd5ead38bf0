"""Writes the files beside it, which hold what DuckDB does not write. Run it in this folder, with pyarrow installed."""

import datetime
import decimal

import pyarrow as pa
import pyarrow.parquet as pq

ROWS = range(150)
WORDS = ["rain", "snow", "a word too long to be inline"]


def column(value, kind):
    return pa.array([None if i % 7 == 3 else value(i) for i in ROWS], kind)


table = pa.table({
    "i": pa.array(ROWS, pa.int32()),
    "list": column(lambda i: [str(i)], pa.list_(pa.string())),
    "view": column(lambda i: WORDS[i % 3], pa.string_view()),
    "kind": column(lambda i: WORDS[i // 50], pa.string()).dictionary_encode(),
    "text": column(lambda i: f"station {i}", pa.string()),
    "flag": column(lambda i: i % 2 == 0, pa.bool_()),
    "half": column(lambda i: i / 4, pa.float32()).cast(pa.float16()),
    "price": column(lambda i: decimal.Decimal(i - 75) / 4, pa.decimal128(12, 2)),
    "time": column(lambda i: datetime.datetime(1969, 12, 29) + datetime.timedelta(hours=i), pa.timestamp("ns")),
})

small_pages = dict(data_page_size=64, write_batch_size=16, store_schema=False, write_page_checksum=True)
pq.write_table(table, "int96.parquet", use_deprecated_int96_timestamps=True, dictionary_pagesize_limit=200, **small_pages)
pq.write_table(table, "version2.parquet", data_page_version="2.0", use_dictionary=False, compression="zstd",
               column_encoding={"i": "BYTE_STREAM_SPLIT", "text": "DELTA_BYTE_ARRAY", "price": "DELTA_BYTE_ARRAY",
                                "view": "DELTA_LENGTH_BYTE_ARRAY", "time": "DELTA_BINARY_PACKED", "flag": "RLE"},
               **small_pages)


def write(new, name, dictionary_of, **options):
    with new(name, table.schema, options=pa.ipc.IpcWriteOptions(**options)) as writer:
        for start in (0, 50, 100):
            part = table.slice(start, 50)
            words = dictionary_of(start // 50)
            indexes = pa.array([word and words.index(word) for word in part["kind"].to_pylist()], pa.int32())
            writer.write(part.set_column(3, "kind", pa.DictionaryArray.from_arrays(indexes, words)))


write(pa.ipc.new_file, "lz4.feather", lambda _: WORDS, compression="lz4")
write(pa.ipc.new_file, "appended.arrow", lambda batch: WORDS[:batch + 1], emit_dictionary_deltas=True)
write(pa.ipc.new_stream, "replaced.arrows", lambda batch: [WORDS[batch]], compression="zstd")

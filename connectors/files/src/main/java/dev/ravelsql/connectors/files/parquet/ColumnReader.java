package dev.ravelsql.connectors.files.parquet;

import static dev.ravelsql.connectors.files.DamagedFileException.require;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.hardwood.internal.metadata.DataPageHeader;
import dev.hardwood.internal.metadata.DataPageHeaderV2;
import dev.hardwood.internal.metadata.PageHeader;
import dev.hardwood.metadata.Encoding;
import dev.hardwood.metadata.PhysicalType;
import dev.ravelsql.connectors.files.OpenFile;
import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.text.ValueText;
import dev.ravelsql.core.type.Layout;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** One flat column of a row group, a page at a time. */
final class ColumnReader implements AutoCloseable {
    private final ParquetColumn column;
    private final Pages pages;
    private final OpenFile file;
    private final Scratch dictionaryMemory;
    private final Scratch pageMemory;
    private long rowsAfterPage;
    private int rowsInPage;
    private int[] numbers = {};

    /** Lanes of the column's layout, converted once. */
    private MemorySegment dictionary = MemorySegment.NULL;

    private @Nullable Runs levels;
    private PageValues values = (_, _, _) -> {};

    /** The values of a page that are not NULL. */
    private interface PageValues {
        void next(int count, Vector target, Scratch scratch);
    }

    ColumnReader(ParquetColumn column, long rows, Pages pages, OpenFile file) {
        this.column = column;
        this.rowsAfterPage = rows;
        this.pages = pages;
        this.file = file;
        this.dictionaryMemory = new Scratch(file.context().memory());
        this.pageMemory = new Scratch(file.context().memory());
    }

    /** How many rows the current page still has, after moving on from one that has none. */
    int rowsAtHand() throws IOException {
        while (rowsInPage == 0) {
            file.context().cancellation().check();
            PageHeader header = pages.nextHeader();
            pageMemory.reset();
            switch (header.type()) {
                case DICTIONARY_PAGE -> loadDictionary(header);
                case DATA_PAGE -> start(header.dataPageHeader(), pages.body(header, pageMemory));
                case DATA_PAGE_V2 -> start(header.dataPageHeaderV2(), pages.body(header, pageMemory));
                case INDEX_PAGE -> pages.body(header, pageMemory);
            }
        }
        return rowsInPage;
    }

    Vector read(int rows, Scratch scratch) {
        rowsInPage -= rows;
        if (numbers.length < rows) {
            numbers = new int[rows];
        }
        Layout layout = column.layout();
        if (levels == null || levels.skipRepeats(1, rows)) {
            Vector vector = new Vector(layout, scratch.allocate((long) rows * layout.width()), null, AxisSet.ROWS);
            values.next(rows, vector, scratch);
            return vector;
        }
        levels.next(numbers, rows);
        MemorySegment defined = scratch.allocate(rows);
        int present = 0;
        for (int i = 0; i < rows; i++) {
            defined.set(JAVA_BYTE, i, (byte) numbers[i]);
            present += numbers[i];
        }
        Vector vector = Vector.allocate(layout, AxisSet.ROWS, rows, scratch);
        if (present > 0) {
            values.next(present, vector, scratch);
        }
        spread(vector, defined, present);
        return present == rows ? vector.withoutValidity() : vector;
    }

    /** Moves the first {@code present} lanes out to the rows that are defined, last first. */
    private static void spread(Vector vector, MemorySegment defined, int present) {
        MemorySegment data = vector.data();
        int width = vector.layout().width();
        for (long row = defined.byteSize() - 1, from = present - 1L; row > from; row--) {
            if (defined.get(JAVA_BYTE, row) == 0) {
                vector.setNull(row);
            } else if (width == Long.BYTES) {
                data.setAtIndex(JAVA_LONG, row, data.getAtIndex(JAVA_LONG, from--));
            } else {
                MemorySegment.copy(data, from-- * width, data, row * width, width);
            }
        }
    }

    private void loadDictionary(PageHeader header) throws IOException {
        MemorySegment body = pages.body(header, dictionaryMemory);
        int count = header.dictionaryPageHeader().numValues();
        require(
                count <= body.byteSize() * (column.physical() == PhysicalType.BOOLEAN ? Byte.SIZE : 1),
                "a dictionary is too short");
        dictionary = dictionaryMemory.allocate((long) count * column.layout().width());
        column.plain()
                .decode(body, 0, count, new Vector(column.layout(), dictionary, null, AxisSet.ROWS), dictionaryMemory);
    }

    private void start(DataPageHeader header, MemorySegment body) {
        long at = 0;
        if (column.optional()) {
            if (header.definitionLevelEncoding() != Encoding.RLE) {
                throw unsupported(header.definitionLevelEncoding());
            }
            MemorySegment runs = body.asSlice(Integer.BYTES, body.get(JAVA_INT_UNALIGNED, 0));
            levels = new Runs(runs, 1);
            at = Integer.BYTES + runs.byteSize();
        }
        start(header.numValues(), header.encoding(), body.asSlice(at));
    }

    private void start(DataPageHeaderV2 header, MemorySegment body) {
        MemorySegment rest = body.asSlice(header.repetitionLevelsByteLength());
        if (column.optional()) {
            levels = new Runs(rest.asSlice(0, header.definitionLevelsByteLength()), 1);
        }
        start(header.numValues(), header.encoding(), rest.asSlice(header.definitionLevelsByteLength()));
    }

    private void start(int rows, Encoding encoding, MemorySegment data) {
        require(rows >= 0 && rows <= rowsAfterPage, "its row counts disagree");
        rowsInPage = rows;
        rowsAfterPage -= rows;
        // A page of NULLs may have no bytes for values, not even their encoding's header.
        values = data.byteSize() == 0
                ? plain(data)
                : switch (encoding) {
                    case PLAIN -> plain(data);
                    case PLAIN_DICTIONARY, RLE_DICTIONARY -> looksUp(new Runs(data.asSlice(1), data.get(JAVA_BYTE, 0)));
                    case RLE -> booleans(new Runs(data.asSlice(Integer.BYTES), 1));
                    case DELTA_BINARY_PACKED -> plain(ToPlain.deltas(data, rows, column.width(), pageMemory));
                    case DELTA_LENGTH_BYTE_ARRAY ->
                        plain(ToPlain.byteArrays(data, rows, false, column.width(), pageMemory));
                    case DELTA_BYTE_ARRAY -> plain(ToPlain.byteArrays(data, rows, true, column.width(), pageMemory));
                    case BYTE_STREAM_SPLIT -> plain(ToPlain.interleave(data, column.width(), pageMemory));
                    case BIT_PACKED, UNKNOWN -> throw unsupported(encoding);
                };
    }

    private PageValues plain(MemorySegment data) {
        return new PageValues() {
            private long at;

            @Override
            public void next(int count, Vector target, Scratch scratch) {
                at = column.plain().decode(data, at, count, target, scratch);
            }
        };
    }

    private PageValues booleans(Runs runs) {
        require(column.physical() == PhysicalType.BOOLEAN, "a page's encoding does not fit its type");
        return (count, target, _) -> {
            runs.next(numbers, count);
            for (int i = 0; i < count; i++) {
                target.setBoolean(i, numbers[i] != 0);
            }
        };
    }

    private PageValues looksUp(Runs indexes) {
        return (count, target, _) -> {
            indexes.next(numbers, count);
            switch (column.layout()) {
                case LONG, DOUBLE -> gatherLongs(dictionary, numbers, count, target.data());
                case TEXT, INTERVAL -> gatherPairs(dictionary, numbers, count, target.data());
                case FLOAT -> {
                    for (int i = 0; i < count; i++) {
                        target.data().setAtIndex(JAVA_INT, i, dictionary.getAtIndex(JAVA_INT, numbers[i]));
                    }
                }
                case BOOL -> {
                    for (int i = 0; i < count; i++) {
                        target.setTruth(i, dictionary.get(JAVA_BYTE, numbers[i]));
                    }
                }
            }
        };
    }

    private static void gatherLongs(MemorySegment dictionary, int[] indexes, int count, MemorySegment target) {
        for (int i = 0; i < count; i++) {
            target.setAtIndex(JAVA_LONG, i, dictionary.getAtIndex(JAVA_LONG, indexes[i]));
        }
    }

    private static void gatherPairs(MemorySegment dictionary, int[] indexes, int count, MemorySegment target) {
        for (int i = 0; i < count; i++) {
            long entry = 2L * indexes[i];
            target.setAtIndex(JAVA_LONG, 2L * i, dictionary.getAtIndex(JAVA_LONG, entry));
            target.setAtIndex(JAVA_LONG, 2L * i + 1, dictionary.getAtIndex(JAVA_LONG, entry + 1));
        }
    }

    private RavelException unsupported(Encoding encoding) {
        return file.failure(
                ErrorCode.NOT_SUPPORTED,
                "its column " + ValueText.quote(column.description().name()) + " has the encoding " + encoding);
    }

    @Override
    public void close() {
        pages.close();
        dictionaryMemory.close();
        pageMemory.close();
    }
}

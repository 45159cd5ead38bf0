package dev.ravelsql.connectors.files.arrow;

import static dev.ravelsql.connectors.files.DamagedFileException.require;

import dev.ravelsql.connectors.files.FileLayout;
import dev.ravelsql.connectors.files.OpenFile;
import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.memory.Scratch;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.jspecify.annotations.Nullable;

/** A run of record batches, one in memory at a time. */
final class IpcReader implements FileLayout.PieceReader {
    private final IpcLayout.Run run;
    private final List<IpcColumn> columns;
    private final OpenFile file;
    private final Iterator<Long> batches;

    /** A dictionary may have come in several messages, so its values are gathered into one vector. */
    private final Map<Long, Vector> dictionaries = new HashMap<>();

    private final List<IpcBatch> dictionaryBatches = new ArrayList<>();
    private final Scratch dictionaryMemory;
    private @Nullable IpcBatch batch;
    private int given;

    IpcReader(IpcLayout.Run run, List<IpcColumn> columns, OpenFile file) {
        this.run = run;
        this.columns = columns;
        this.file = file;
        this.batches = run.batches().iterator();
        this.dictionaryMemory = new Scratch(file.context().memory());
    }

    @Override
    public @Nullable Batch next(int mostRows, Scratch scratch) {
        while (batch == null || given == batch.rows()) {
            closeBatch();
            if (!batches.hasNext()) {
                return null;
            }
            IpcMessage message = IpcMessage.read(file, batches.next()).orElseThrow();
            batch = new IpcBatch(message, message.header(MessageHeader.RecordBatch, new RecordBatch()), columns, file);
            given = 0;
        }
        int count = Math.min(mostRows, batch.rows() - given);
        List<Vector> vectors = new ArrayList<>(columns.size());
        for (int i = 0; i < columns.size(); i++) {
            Vector stored = read(batch, i, given, count, scratch);
            vectors.add(
                    columns.get(i).dictionary().isEmpty() ? stored : lookUp(columns.get(i), stored, count, scratch));
        }
        given += count;
        return Batch.ofRows(count, vectors);
    }

    private Vector read(IpcBatch source, int column, int from, int count, Scratch scratch) {
        try {
            return source.read(column, from, count, scratch);
        } catch (RavelException e) {
            throw new RavelException(e.code(), "Cannot read " + file.name() + ". " + e.reason(), e.getCause());
        }
    }

    private Vector lookUp(IpcColumn column, Vector indexes, int count, Scratch scratch) {
        Vector values = dictionaries.computeIfAbsent(column.dictionary().orElseThrow(), id -> dictionary(id, column));
        Vector picked = Vector.allocate(column.description().type().layout(), AxisSet.ROWS, count, scratch);
        require(values.layout() == picked.layout(), "columns of different types share a dictionary");
        long size = values.data().byteSize() / values.layout().width();
        for (int lane = 0; lane < count; lane++) {
            if (indexes.isNull(lane)) {
                picked.setNull(lane);
            } else {
                copy(values, Objects.checkIndex(indexes.getLong(lane), size), picked, lane);
            }
        }
        return picked;
    }

    private Vector dictionary(long id, IpcColumn column) {
        IpcColumn values = new IpcColumn(
                column.name(), column.values(), column.values(), OptionalLong.empty(), IpcColumn.Place.FIRST);
        List<IpcBatch> parts = new ArrayList<>();
        for (long at : run.dictionaries().getOrDefault(id, List.of())) {
            IpcMessage message = IpcMessage.read(file, at).orElseThrow();
            RecordBatch header = message.header(MessageHeader.DictionaryBatch, new DictionaryBatch())
                    .data();
            parts.add(new IpcBatch(message, header, List.of(values), file));
        }
        dictionaryBatches.addAll(parts);
        long size = parts.stream().mapToLong(IpcBatch::rows).sum();
        Vector whole = Vector.allocate(column.description().type().layout(), AxisSet.ROWS, size, dictionaryMemory);
        long filled = 0;
        for (IpcBatch part : parts) {
            Vector decoded = read(part, 0, 0, part.rows(), dictionaryMemory);
            for (int row = 0; row < part.rows(); row++) {
                copy(decoded, row, whole, filled++);
            }
        }
        return whole;
    }

    private static void copy(Vector source, long from, Vector target, long to) {
        int width = target.layout().width();
        if (source.isNull(from)) {
            target.setNull(to);
        } else {
            MemorySegment.copy(source.data(), from * width, target.data(), to * width, width);
        }
    }

    private void closeBatch() {
        if (batch != null) {
            batch.close();
        }
        batch = null;
    }

    @Override
    public void close() {
        closeBatch();
        dictionaryBatches.forEach(IpcBatch::close);
        dictionaryMemory.close();
    }
}

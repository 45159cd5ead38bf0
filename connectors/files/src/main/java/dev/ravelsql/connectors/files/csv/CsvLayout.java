package dev.ravelsql.connectors.files.csv;

import dev.ravelsql.connectors.files.FileColumn;
import dev.ravelsql.connectors.files.FileLayout;
import dev.ravelsql.connectors.files.OpenFile;
import dev.ravelsql.connectors.files.Piece;
import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.batch.Batch;
import dev.ravelsql.core.batch.Vector;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.Names;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.memory.Scratch;
import dev.ravelsql.core.text.ValueText;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.Value;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A CSV file's shape and types. The file is one piece, as a line break may lie inside quotes. */
final class CsvLayout implements FileLayout {
    private static final int USUAL_COMPRESSION = 4;
    private static final long CHARACTERS_IN_A_BATCH = 1 << 20;

    private final CsvFormat format;
    private final Shape shape;
    private final Spellings spellings;
    private final List<Optional<Spelling>> found;
    private final List<FileColumn> columns;
    private final double estimatedRows;

    static CsvLayout of(OpenFile file, CsvFormat format) throws IOException {
        Shape shape = HeaderSearch.find(file, format);
        Spellings spellings = new Spellings(format);
        List<Guess> guesses = guesses(file, format, shape.names(), spellings);
        char delimiter = shape.dialect().delimiter();
        double estimate;
        try (Rows rows = new Rows(file, format, shape)) {
            long count = 0;
            long limit = Math.max(1, format.sampleRows());
            Line row;
            while ((row = rows.next()) != null) {
                if (count++ == limit) {
                    Set<Spelling.Habit> habits = habits(guesses);
                    if (guesses.stream().noneMatch(guess -> guess.isOpen(habits, delimiter))) {
                        break;
                    }
                    limit *= 2;
                }
                for (int column = 0; column < guesses.size(); column++) {
                    if (!spellings.isNull(row.cell(column), false)) {
                        guesses.get(column).see(row.cell(column), row.number());
                    }
                }
            }
            double size = (double) file.size() * (FileText.isCompressed(file) ? USUAL_COMPRESSION : 1);
            estimate = (double) count * (row == null ? 1 : Math.max(1, size / (double) rows.characters()));
        }
        Set<Spelling.Habit> habits = habits(guesses);
        return new CsvLayout(
                format,
                shape,
                spellings,
                guesses.stream()
                        .map(guess -> guess.result(habits, delimiter, file))
                        .toList(),
                estimate);
    }

    private CsvLayout(
            CsvFormat format, Shape shape, Spellings spellings, List<Optional<Spelling>> found, double estimatedRows) {
        this.format = format;
        this.shape = shape;
        this.spellings = spellings;
        this.found = found;
        this.estimatedRows = estimatedRows;
        this.columns = IntStream.range(0, found.size())
                .mapToObj(i -> FileColumn.of(
                        shape.names().get(i), found.get(i).map(Spelling::type).orElse(Primitive.NULL)))
                .toList();
    }

    private static List<Guess> guesses(OpenFile file, CsvFormat format, List<String> names, Spellings spellings) {
        Map<String, DataType> declared = new HashMap<>();
        format.types().forEach((wanted, type) -> {
            List<String> matches = Names.matching(wanted, names, name -> name);
            if (matches.isEmpty() && !names.isEmpty()) {
                throw new RavelException(
                        ErrorCode.UNKNOWN_NAME,
                        "Option types names " + ValueText.quote(wanted) + ", which is no column of " + file.name() + "."
                                + Names.suggestion(wanted, names));
            }
            matches.forEach(name -> declared.put(name, type));
        });
        return names.stream()
                .map(name -> {
                    DataType type = declared.getOrDefault(name, format.allText() ? Primitive.VARCHAR : null);
                    return new Guess(name, type == null ? spellings.guessable() : spellings.of(type), type != null);
                })
                .toList();
    }

    private static Set<Spelling.Habit> habits(List<Guess> guesses) {
        return guesses.stream().map(Guess::habit).collect(Collectors.toSet());
    }

    @Override
    public List<FileColumn> columns() {
        return columns;
    }

    @Override
    public List<Piece> pieces() {
        return estimatedRows == 0 ? List.of() : List.of(new Piece(estimatedRows, Map.of()));
    }

    @Override
    public DataType typeAsRead(int column, DataType wanted) {
        return wanted == Primitive.VARCHAR
                ? wanted
                : found.get(column).map(Spelling::type).orElse(wanted);
    }

    @Override
    public FileLayout.PieceReader read(int piece, List<FileLayout.Request> wanted, OpenFile file) throws IOException {
        List<Spelling> chosen = wanted.stream()
                .map(request -> found.get(request.column())
                        .filter(spelling -> spelling.type().equals(request.type()))
                        .orElseGet(() -> spellings.of(request.type()).getFirst()))
                .toList();
        Rows rows = new Rows(file, format, shape);
        return new FileLayout.PieceReader() {
            @Override
            public @Nullable Batch next(int mostRows, Scratch scratch) {
                List<Vector> vectors = chosen.stream()
                        .map(spelling -> Vector.allocate(spelling.type().layout(), AxisSet.ROWS, mostRows, scratch))
                        .toList();
                long full = rows.characters() + CHARACTERS_IN_A_BATCH;
                int lane = 0;
                for (Line row; lane < mostRows && rows.characters() < full && (row = rows.next()) != null; lane++) {
                    for (int i = 0; i < vectors.size(); i++) {
                        vectors.get(i).set(lane, value(row, wanted.get(i).column(), chosen.get(i), file), scratch);
                    }
                }
                int count = lane;
                return count == 0
                        ? null
                        : Batch.ofRows(
                                count,
                                vectors.stream()
                                        .map(vector -> vector.slice(0, count))
                                        .toList());
            }

            @Override
            public void close() throws IOException {
                rows.close();
            }
        };
    }

    private Value value(Line row, int column, Spelling spelling, OpenFile file) {
        String cell = row.cell(column);
        if (spellings.isNull(cell, spelling.type() == Primitive.VARCHAR)) {
            return Value.NULL;
        }
        Value value = spelling.parser().parse(cell);
        if (value == null) {
            String name = shape.names().get(column);
            throw file.failure(
                    ErrorCode.CONVERSION_ERROR,
                    "%s on line %d does not fit column %s, which is %s. Guess types from every row with read_csv(..., sample_size := -1), or see the options types and null"
                            .formatted(ValueText.quote(cell), row.number(), ValueText.quote(name), spelling.type()));
        }
        return value;
    }
}

package dev.ravelsql.connectors.files;

import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.Value;
import java.util.List;
import java.util.Map;

/**
 * A file as a part of a table.
 *
 * @param origins by the table's column number, for the columns that the file has
 */
record Member(DataFile file, Map<Integer, Origin> origins) {
    private static final Origin ABSENT = new Origin.Fixed(Primitive.NULL, Value.NULL);

    /** Where a file's values for one of the table's columns come from. */
    sealed interface Origin {
        DataType type();

        record Stored(int column, FileColumn description) implements Origin {
            @Override
            public DataType type() {
                return description.type();
            }
        }

        /** The same for every row, as a partition's value is. */
        record Fixed(DataType type, Value value) implements Origin {}
    }

    Origin origin(int column) {
        return origins.getOrDefault(column, ABSENT);
    }

    List<Piece> pieces() {
        return file.layout().pieces();
    }

    Summary summary(Piece piece, int column, DataType type) {
        Origin origin = origin(column);
        Summary own = switch (origin) {
            case Origin.Stored stored -> piece.summary(stored.column());
            case Origin.Fixed fixed -> Summary.ofConstant(fixed.value());
        };
        return own.widened(origin.type(), type);
    }
}

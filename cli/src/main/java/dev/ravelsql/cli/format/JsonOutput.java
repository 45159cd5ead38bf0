package dev.ravelsql.cli.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.ravelsql.core.error.Names;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.Field;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.engine.Row;
import java.io.IOException;
import java.io.Writer;
import java.util.Iterator;
import java.util.List;

/** An array of objects, one to a line. A query that fails midway leaves it unclosed, so no reader takes it for whole. */
final class JsonOutput {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build()
            .setRootValueSeparator(",\n");

    private JsonOutput() {}

    static void write(List<Field> columns, Iterator<Row> rows, Writer out) throws IOException {
        // Readers keep only one value of a repeated key.
        List<SerializedString> keys = Names.distinct(
                        columns.stream().map(Field::name).toList())
                .stream()
                .map(SerializedString::new)
                .toList();
        Cell cell = new Cell();
        out.write('[');
        try (JsonGenerator json = FACTORY.createGenerator(out)) {
            while (rows.hasNext()) {
                Row row = rows.next();
                json.writeStartObject();
                for (int column = 0; column < keys.size(); column++) {
                    json.writeFieldName(keys.get(column));
                    writeValue(json, cell, columns.get(column).type(), row, column);
                }
                json.writeEndObject();
            }
        }
        out.write("]\n");
    }

    private static void writeValue(JsonGenerator json, Cell cell, DataType type, Row row, int column)
            throws IOException {
        if (row.isNull(column)) {
            json.writeNull();
        } else if (type == Primitive.BOOLEAN) {
            json.writeBoolean(row.getBoolean(column));
        } else if (type.isFloatingPoint() && Double.isInfinite(row.getDouble(column))) {
            json.writeString(Double.toString(row.getDouble(column)));
        } else {
            int length = cell.spell(row, column);
            if (type.isNumeric()) {
                json.writeNumber(cell.chars(), 0, length);
            } else {
                json.writeString(cell.chars(), 0, length);
            }
        }
    }
}

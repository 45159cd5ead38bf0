package dev.ravelsql.connectors.files.csv;

import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.DecimalType;
import dev.ravelsql.core.type.IntegerType;
import dev.ravelsql.core.type.Primitive;
import dev.ravelsql.core.type.TimestampType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code types} option: {@code 'station VARCHAR, rain in mm DECIMAL(5,1)'}. */
final class TypeList {
    private static final Pattern COMMA = Pattern.compile(",(?![\\d\\s]*\\))");
    private static final Pattern ENTRY =
            Pattern.compile("\"?(.+?)\"?\\s+(\\w+)(?:\\s*\\(\\s*(\\d\\d?)\\s*,\\s*(\\d\\d?)\\s*\\))?");
    private static final List<DataType> NAMED = Stream.<DataType>concat(
                    Stream.of(IntegerType.values()),
                    Stream.of(
                            Primitive.BOOLEAN,
                            Primitive.FLOAT,
                            Primitive.DOUBLE,
                            Primitive.VARCHAR,
                            Primitive.DATE,
                            Primitive.INTERVAL,
                            TimestampType.TIMESTAMP))
            .toList();

    private TypeList() {}

    static Map<String, DataType> parse(String list) {
        Map<String, DataType> types = new LinkedHashMap<>();
        COMMA.splitAsStream(list).forEach(text -> {
            Matcher entry = ENTRY.matcher(text.strip());
            if (!entry.matches()) {
                throw CsvFormat.invalid("types", "names with types, such as 'station VARCHAR, rain DOUBLE'");
            }
            types.put(entry.group(1), type(entry));
        });
        return types;
    }

    private static DataType type(Matcher entry) {
        String name = entry.group(2);
        if (name.equalsIgnoreCase("DECIMAL") && entry.group(3) != null) {
            return new DecimalType(Integer.parseInt(entry.group(3)), Integer.parseInt(entry.group(4)));
        }
        return NAMED.stream()
                .filter(type -> entry.group(3) == null && type.toString().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> CsvFormat.invalid(
                        "types",
                        "the types " + NAMED.stream().map(DataType::toString).collect(Collectors.joining(", "))
                                + " and DECIMAL(p,s)"));
    }
}

package dev.ravelsql.core.spi;

import dev.ravelsql.core.batch.AxisSet;
import dev.ravelsql.core.type.DataType;
import dev.ravelsql.core.type.IntegerType;
import org.jspecify.annotations.Nullable;

/**
 * A column of a grid.
 *
 * @param axes the table's axes that it varies over, which are the axes of {@code array}, in the table's order
 */
public record Column(
        String name,
        DataType type,
        Role role,
        AxisSet axes,
        ChunkedArray array,
        @Nullable String units,
        @Nullable String longName) {

    /** The column of a dimension that has no coordinate: it counts from 0. */
    public static Column ofPositions(String name, int axis) {
        return new Column(name, IntegerType.BIGINT, Role.DIMENSION, AxisSet.of(axis), new PositionArray(), null, null);
    }

    public enum Role {
        /** Labels the positions of one axis. */
        DIMENSION,
        /** Any other coordinate, over any of the axes or none. */
        COORDINATE,
        /** Varies over every axis of its table, which scans rely on. */
        VARIABLE
    }
}

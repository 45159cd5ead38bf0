package dev.ravelsql.exec.vector;

import dev.ravelsql.core.type.Layout;
import dev.ravelsql.kernels.LaneType;

/** Names a layout as the kernels do. */
public final class LaneTypes {
    private LaneTypes() {}

    public static LaneType of(Layout layout) {
        return switch (layout) {
            case FLOAT -> LaneType.FLOAT;
            case DOUBLE -> LaneType.DOUBLE;
            case LONG -> LaneType.LONG;
            case BOOL, TEXT, INTERVAL -> throw new IllegalArgumentException("no kernel computes with " + layout);
        };
    }
}

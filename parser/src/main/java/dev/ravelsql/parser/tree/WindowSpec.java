package dev.ravelsql.parser.tree;

import dev.ravelsql.core.error.Position;
import java.util.List;
import java.util.Optional;

/** A window as written. It may add to the named window {@code base}. */
public record WindowSpec(
        Position position,
        Optional<Identifier> base,
        List<Expression> partition,
        List<Ordering.Key> order,
        Optional<Frame> frame) {
    public WindowSpec {
        partition = List.copyOf(partition);
        order = List.copyOf(order);
    }

    /** A ROWS frame, or else a RANGE frame. */
    public record Frame(Position position, boolean rows, Bound start, Bound end) {}

    /** One end of a frame. Without an offset, PRECEDING and FOLLOWING are UNBOUNDED. */
    public record Bound(Side side, Optional<Expression> offset) {}

    public enum Side {
        PRECEDING,
        CURRENT_ROW,
        FOLLOWING
    }
}

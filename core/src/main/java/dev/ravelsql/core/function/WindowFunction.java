package dev.ravelsql.core.function;

/** What a window computes for each row. */
public sealed interface WindowFunction {
    Signature signature();

    /** An aggregate of the row's frame. */
    record OfFrame(AggregateFunction aggregate) implements WindowFunction {
        @Override
        public Signature signature() {
            return aggregate.signature();
        }
    }

    /** A function of the row's place in its partition or its frame. */
    record OfPlace(Kind kind, Signature signature) implements WindowFunction {}

    enum Kind {
        ROW_NUMBER,
        RANK,
        DENSE_RANK,
        PERCENT_RANK,
        CUME_DIST,
        NTILE,
        LAG,
        LEAD,
        FIRST_VALUE,
        LAST_VALUE,
        NTH_VALUE
    }
}

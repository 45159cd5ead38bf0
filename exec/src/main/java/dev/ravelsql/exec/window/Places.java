package dev.ravelsql.exec.window;

import dev.ravelsql.exec.spill.Tape;

/** Where each row of a batch stands among a window's sorted rows. An end is the row after the last. */
final class Places implements AutoCloseable {
    static final int MOST_ROWS = 4096;

    private final Groups partitions;
    private final Groups peers;
    private final long[] denseRanks;
    private long first;
    private int count;
    private long denseRank;

    Places(Boundaries boundaries, int mostRows) {
        partitions = new Groups(boundaries.partitionEnds(), mostRows);
        peers = new Groups(boundaries.peerEnds(), mostRows);
        denseRanks = new long[mostRows];
    }

    void begin(Boundaries.Morsel morsel) {
        first = morsel.row();
        count = 0;
        partitions.begin(morsel.row(), morsel.partition());
        peers.begin(morsel.row(), morsel.peers());
    }

    /** Moves on to the next rows. */
    void advance(int rows) {
        first += count;
        count = rows;
        partitions.locate(first, count);
        peers.locate(first, count);
        for (int lane = 0; lane < count; lane++) {
            denseRank = row(lane) == partitionStart(lane) ? 1 : denseRank + (row(lane) == peerStart(lane) ? 1 : 0);
            denseRanks[lane] = denseRank;
        }
    }

    int count() {
        return count;
    }

    long row(int lane) {
        return first + lane;
    }

    long partitionStart(int lane) {
        return partitions.starts[lane];
    }

    long partitionEnd(int lane) {
        return partitions.ends[lane];
    }

    long peerStart(int lane) {
        return peers.starts[lane];
    }

    long peerEnd(int lane) {
        return peers.ends[lane];
    }

    long denseRank(int lane) {
        return denseRanks[lane];
    }

    @Override
    public void close() {
        partitions.head.close();
        peers.head.close();
    }

    /** Consecutive groups of rows, followed along a tape of their ends. */
    private static final class Groups {
        private final Tape.Head head;
        private final long[] starts;
        private final long[] ends;
        private long next;
        private long start;
        private long end;

        Groups(Tape tape, int mostRows) {
            head = tape.head();
            starts = new long[mostRows];
            ends = new long[mostRows];
        }

        void begin(long row, long group) {
            end = row;
            next = group;
        }

        void locate(long first, int count) {
            for (int lane = 0; lane < count; lane++) {
                if (first + lane == end) {
                    start = end;
                    end = head.getLong(next++);
                }
                starts[lane] = start;
                ends[lane] = end;
            }
        }
    }
}

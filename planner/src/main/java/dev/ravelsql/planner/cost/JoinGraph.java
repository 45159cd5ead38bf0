package dev.ravelsql.planner.cost;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The inputs of some inner joins and what connects them. A set of inputs is a long, with a bit for each. */
public final class JoinGraph {
    public static final int MOST_INPUTS = Long.SIZE;

    /** One input's member of a set of keys that are all equal. */
    public record Key(int input, Spread spread) {}

    /**
     * Any other condition, which applies once all its inputs are joined.
     *
     * @param oneSide for an equality, the inputs of one operand, which make it a key where a join parts them from the
     *     rest; otherwise none
     */
    public record Link(long inputs, long oneSide, double selectivity) {
        boolean joins(long left, long right) {
            return (inputs & ~(left | right)) == 0 && (inputs & left) != 0 && (inputs & right) != 0;
        }
    }

    /** How two sets of inputs can be joined, from best to worst. */
    enum Connection {
        KEYS,
        CONDITIONS,
        NONE
    }

    private final double[] sizes;
    private final List<List<Key>> equalKeys;
    private final List<Link> links;

    /** By input, the others that it shares a key with, and which sets of keys it has a member of. */
    private final long[] neighbours;

    private final List<List<Integer>> keySets = new ArrayList<>();
    private final Map<Long, Double> logRows = new HashMap<>();

    public JoinGraph(double[] sizes, List<List<Key>> equalKeys, List<Link> links) {
        this.sizes = sizes.clone();
        this.equalKeys = List.copyOf(equalKeys);
        this.links = List.copyOf(links);
        this.neighbours = new long[sizes.length];
        for (int input = 0; input < sizes.length; input++) {
            keySets.add(new ArrayList<>());
        }
        for (int set = 0; set < equalKeys.size(); set++) {
            long members = 0;
            for (Key key : equalKeys.get(set)) {
                members |= 1L << key.input();
            }
            for (Key key : equalKeys.get(set)) {
                neighbours[key.input()] |= members;
                keySets.get(key.input()).add(set);
            }
        }
    }

    int size() {
        return sizes.length;
    }

    long neighbours(int input) {
        return neighbours[input];
    }

    Connection connection(JoinTree left, JoinTree right) {
        if ((left.neighbours() & right.inputs()) != 0) {
            return Connection.KEYS;
        }
        Connection best = Connection.NONE;
        for (Link link : links) {
            if (link.joins(left.inputs(), right.inputs())) {
                if (link.oneSide() == (link.inputs() & left.inputs())
                        || link.oneSide() == (link.inputs() & right.inputs())) {
                    return Connection.KEYS;
                }
                best = Connection.CONDITIONS;
            }
        }
        return best;
    }

    /** The rows that joining some inputs gives. It is the same for every order, so no order gains by a lucky guess. */
    double rows(long inputs) {
        return Math.exp(Math.clamp(logRows(inputs), 0, Math.log(Estimate.MOST_ROWS)));
    }

    /** Joins the smallest input to the rest. Logarithms keep the product of many sizes finite. */
    private double logRows(long inputs) {
        if (inputs == 0) {
            return 0;
        }
        Double known = logRows.get(inputs);
        if (known != null) {
            return known;
        }
        int last = smallest(inputs);
        long rest = inputs & ~(1L << last);
        double rows = logRows(rest) + Math.log(sizes[last] * keySelectivity(rest, last));
        for (Link link : links) {
            if (link.joins(rest, 1L << last)) {
                rows += Math.log(link.selectivity());
            }
        }
        logRows.put(inputs, rows);
        return rows;
    }

    private int smallest(long inputs) {
        int smallest = Long.numberOfTrailingZeros(inputs);
        for (long left = inputs; left != 0; left &= left - 1) {
            int input = Long.numberOfTrailingZeros(left);
            smallest = sizes[input] < sizes[smallest] ? input : smallest;
        }
        return smallest;
    }

    private double keySelectivity(long others, int input) {
        List<Spread> own = new ArrayList<>();
        List<Spread> theirs = new ArrayList<>();
        for (int set : keySets.get(input)) {
            Key mine = null;
            Key largest = null;
            for (Key key : equalKeys.get(set)) {
                if (key.input() == input) {
                    mine = key;
                } else if ((others >>> key.input() & 1) != 0
                        && (largest == null || sizes[key.input()] > sizes[largest.input()])) {
                    largest = key;
                }
            }
            if (mine != null && largest != null) {
                own.add(mine.spread());
                theirs.add(largest.spread());
            }
        }
        return Selectivity.ofKey(Spread.together(own), Spread.together(theirs));
    }
}

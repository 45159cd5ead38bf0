package dev.ravelsql.planner.cost;

import java.util.ArrayList;
import java.util.List;

/**
 * An order in which to join some inputs of a {@link JoinGraph}.
 *
 * @param parts none for a single input; else the larger side, then the smaller
 * @param neighbours the inputs that share a key with any of these
 * @param cost about how many rows it handles in all
 */
public record JoinTree(
        long inputs, List<JoinTree> parts, long neighbours, double rows, int crossProducts, double cost) {
    /** Trying every order takes three times as long for each further input. */
    private static final int MOST_FOR_EVERY_ORDER = 10;

    /** Storing a row in a hash table, against looking one up. */
    private static final double BUILD_COST = 3;

    /** The cheapest of the orders with the fewest cross products, or for many inputs a greedy guess at it. */
    public static JoinTree best(JoinGraph graph) {
        return graph.size() <= MOST_FOR_EVERY_ORDER ? byEveryOrder(graph) : greedily(graph);
    }

    private static JoinTree single(JoinGraph graph, int input) {
        return new JoinTree(1L << input, List.of(), graph.neighbours(input), graph.rows(1L << input), 0, 0);
    }

    private static JoinTree byEveryOrder(JoinGraph graph) {
        JoinTree[] best = new JoinTree[1 << graph.size()];
        for (int inputs = 1; inputs < best.length; inputs++) {
            int first = Integer.lowestOneBit(inputs);
            int others = inputs - first;
            if (others == 0) {
                best[inputs] = single(graph, Integer.numberOfTrailingZeros(first));
                continue;
            }
            double rows = graph.rows(inputs);
            JoinTree chosen = join(graph, best[first], best[others], rows);
            for (int part = (others - 1) & others; part != 0; part = (part - 1) & others) {
                JoinTree left = best[inputs - part];
                JoinTree right = best[part];
                if (chosen.isWorseThan(left.crossProducts + right.crossProducts, left.cost + right.cost + rows)) {
                    JoinTree next = join(graph, left, right, rows);
                    chosen = chosen.isWorseThan(next.crossProducts, next.cost) ? next : chosen;
                }
            }
            best[inputs] = chosen;
        }
        return best[best.length - 1];
    }

    private boolean isWorseThan(int otherCrossProducts, double otherCost) {
        return crossProducts == otherCrossProducts ? cost > otherCost : crossProducts > otherCrossProducts;
    }

    /** Again and again joins the two best connected trees that give the fewest rows. */
    private static JoinTree greedily(JoinGraph graph) {
        List<JoinTree> trees = new ArrayList<>();
        for (int input = 0; input < graph.size(); input++) {
            trees.add(single(graph, input));
        }
        while (trees.size() > 1) {
            int left = 0;
            int right = 1;
            JoinGraph.Connection bestConnection = JoinGraph.Connection.NONE;
            double fewest = Double.POSITIVE_INFINITY;
            for (int i = 0; i < trees.size(); i++) {
                for (int j = i + 1; j < trees.size(); j++) {
                    JoinTree a = trees.get(i);
                    JoinTree b = trees.get(j);
                    JoinGraph.Connection connection = graph.connection(a, b);
                    int order = connection.compareTo(bestConnection);
                    if (order > 0) {
                        continue;
                    }
                    double rows =
                            connection == JoinGraph.Connection.NONE ? a.rows * b.rows : graph.rows(a.inputs | b.inputs);
                    if (order < 0 || rows < fewest) {
                        left = i;
                        right = j;
                        bestConnection = connection;
                        fewest = rows;
                    }
                }
            }
            JoinTree a = trees.get(left);
            JoinTree b = trees.remove(right);
            trees.set(left, join(graph, a, b, graph.rows(a.inputs | b.inputs)));
        }
        return trees.getFirst();
    }

    private static JoinTree join(JoinGraph graph, JoinTree a, JoinTree b, double rows) {
        JoinGraph.Connection connection = graph.connection(a, b);
        double work = connection == JoinGraph.Connection.KEYS
                ? Math.max(a.rows, b.rows) + BUILD_COST * Math.min(a.rows, b.rows)
                : a.rows * b.rows;
        return new JoinTree(
                a.inputs | b.inputs,
                a.rows >= b.rows ? List.of(a, b) : List.of(b, a),
                a.neighbours | b.neighbours,
                rows,
                a.crossProducts + b.crossProducts + (connection == JoinGraph.Connection.NONE ? 1 : 0),
                a.cost + b.cost + work + rows);
    }
}

package dev.ravelsql.planner;

import dev.ravelsql.core.spi.GridTable;
import dev.ravelsql.planner.expression.Expr;
import java.util.List;
import java.util.Map;

/** The tables that one statement can see. A method that fails throws a RavelException, which the binder places. */
public interface Catalog {
    /** The table of a name of one or more parts, such as {@code era5.surface}. */
    GridTable table(List<String> name);

    /** The table of {@code FROM 'location'}. */
    GridTable location(String location);

    /**
     * The table of a call in FROM. Arguments are constants, and a bare name among them arrives as its text.
     *
     * @param name in lower case, as are the keys of {@code named}
     */
    GridTable function(String name, List<Expr.Constant> arguments, Map<String, Expr.Constant> named);
}

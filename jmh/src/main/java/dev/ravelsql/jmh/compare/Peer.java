package dev.ravelsql.jmh.compare;

import dev.ravelsql.jmh.query.Query;
import java.io.IOException;
import java.sql.SQLException;

/** An engine that Ravel is compared with. */
sealed interface Peer permits DuckDb, Xarray {
    String name();

    Outcome measure(Query query) throws IOException, SQLException;
}

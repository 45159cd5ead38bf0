package dev.ravelsql.engine.catalog;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.spi.Connector;
import java.util.Comparator;
import java.util.List;
import java.util.ServiceLoader;
import java.util.stream.Collectors;

/** The connectors on the class path. */
public final class Connectors implements AutoCloseable {
    private final List<Connector> all = ServiceLoader.load(Connector.class, Connectors.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .sorted(Comparator.comparing(Connector::name))
            .toList();

    List<Connector> all() {
        return all;
    }

    /** The connector that is surest that it reads a location. */
    Connector claiming(String location) {
        return all.stream()
                .filter(connector -> connector.claim(location) != Connector.Claim.NO)
                .max(Comparator.comparing(connector -> connector.claim(location)))
                .orElseThrow(() -> new RavelException(
                        ErrorCode.NOT_SUPPORTED,
                        "No connector reads this kind of location. The formats are: "
                                + all.stream().map(Connector::name).collect(Collectors.joining(", ")) + "."));
    }

    @Override
    public void close() {
        all.forEach(Connector::close);
    }
}

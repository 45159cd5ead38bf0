package dev.ravelsql.storage.zarr;

import dev.ravelsql.core.spi.Connector;
import dev.ravelsql.core.spi.Options;
import dev.ravelsql.core.spi.ReadContext;
import dev.ravelsql.core.spi.Source;
import dev.ravelsql.io.Storage;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads Zarr stores. Any location may be one, as stores need no particular name. */
public final class ZarrConnector implements Connector {
    private static final String GROUP = "group";
    private static final Pattern NAMED_AS_ZARR = Pattern.compile("(?i)\\.zarr(\\.zip)?/*$");

    private final Storage storage;

    public ZarrConnector() {
        this(new Storage());
    }

    /** Reads through {@code storage}, and closes it. */
    public ZarrConnector(Storage storage) {
        this.storage = storage;
    }

    @Override
    public String name() {
        return "zarr";
    }

    @Override
    public Claim claim(String location) {
        return NAMED_AS_ZARR.matcher(Storage.redact(location)).find() ? Claim.YES : Claim.MAYBE;
    }

    @Override
    public Source open(String location, Options options, ReadContext context) {
        options.requireOnly(Stream.concat(Stream.of(GROUP, Revalidation.OPTION), Storage.OPTIONS.stream())
                .toList());
        Revalidation revalidation = Revalidation.of(options);
        String group = options.get(GROUP).orElse("").replaceAll("^/|/$", "");
        return ZarrSource.open(Storage.redact(location), storage.open(location, options), group, revalidation, context);
    }

    @Override
    public void close() {
        storage.close();
    }
}

package dev.ravelsql.storage.zarr;

import dev.ravelsql.core.spi.Connector;
import dev.ravelsql.core.spi.Options;
import dev.ravelsql.core.spi.ReadContext;
import dev.ravelsql.core.spi.Source;
import dev.ravelsql.io.ObjectStore;
import dev.ravelsql.io.Storage;
import dev.ravelsql.io.cache.BlockCache;
import dev.ravelsql.io.cache.StoreCache;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads Zarr stores. Any location may be one, as stores need no particular name. */
public final class ZarrConnector implements Connector {
    private static final String GROUP = "group";
    private static final Pattern NAMED_AS_ZARR = Pattern.compile("(?i)\\.zarr(\\.zip)?/*$");

    private final Storage storage;
    private final BlockCache cache = new BlockCache();

    /** A location, and the value of every option that says how to reach it and as whom. */
    private record Access(String location, List<Optional<String>> options) {
        @Override
        public String toString() {
            return Storage.redact(location);
        }
    }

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
        ObjectStore store = storage.open(location, options);
        Access access =
                new Access(location, Storage.OPTIONS.stream().map(options::get).toList());
        StoreCache cached = cache.open(access, store, revalidation.trust(), context);
        return ZarrSource.open(Storage.redact(location), store, cached, group, revalidation, context);
    }

    @Override
    public void close() {
        storage.close();
    }
}

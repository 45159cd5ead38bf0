package dev.ravelsql.storage.zarr;

import static java.util.Objects.requireNonNull;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.core.spi.Cancellation;
import dev.ravelsql.core.spi.Dataset;
import dev.ravelsql.core.spi.ReadContext;
import dev.ravelsql.core.spi.Source;
import dev.ravelsql.io.ObjectStore;
import dev.ravelsql.io.cache.StoreCache;
import dev.ravelsql.storage.zarr.metadata.GroupMetadata;
import dev.ravelsql.storage.zarr.metadata.MetadataFiles;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;

/** One group of a store, and the last consistent reading of its metadata. */
final class ZarrSource implements Source {
    private final String location;
    private final ObjectStore store;
    private final StoreCache cache;
    private final String group;
    private final Revalidation revalidation;
    private final AtomicReference<Snapshot> current;
    /** Stands for the query that opened this source, which has just read the metadata and need not check it. */
    private final Cancellation opener;

    private List<BackgroundCheck> background = List.of();
    /** While checks in the background fail, queries check for themselves, so that no failure goes unseen. */
    private volatile boolean inDoubt;

    private ZarrSource(
            String location,
            ObjectStore store,
            StoreCache cache,
            String group,
            Revalidation revalidation,
            ReadContext context) {
        this.location = location;
        this.store = store;
        this.cache = cache;
        this.group = group;
        this.revalidation = revalidation;
        this.opener = context.cancellation();
        this.current = new AtomicReference<>(first(store, cache, group, context));
    }

    static Source open(
            String location,
            ObjectStore store,
            StoreCache cache,
            String group,
            Revalidation revalidation,
            ReadContext context) {
        ZarrSource source = new ZarrSource(location, store, cache, group, revalidation, context);
        if (revalidation instanceof Revalidation.Every(Duration period)) {
            // Twice a period, so that a query seldom finds a chunk whose check is overdue and has to make it.
            source.background = List.of(
                    new BackgroundCheck(period, source::checkInBackground),
                    new BackgroundCheck(period.dividedBy(2), cache::checkAll));
        }
        return source;
    }

    /** A store in mid-append gets a second chance, as there is no earlier snapshot to stand in for it. */
    private static Snapshot first(ObjectStore store, StoreCache cache, String group, ReadContext context) {
        String conflict = "";
        for (int attempt = 0; attempt < 2; attempt++) {
            MetadataFiles files = new MetadataFiles(store);
            ZarrGroup read = new ZarrGroup(store, cache, GroupMetadata.read(files, group, context));
            Optional<String> found = read.conflict();
            if (found.isEmpty()) {
                return new Snapshot(files, read, read.dataset());
            }
            conflict = found.get();
        }
        throw inconsistent(store, group, conflict);
    }

    private static RavelException inconsistent(ObjectStore store, String group, String conflict) {
        return new RavelException(
                ErrorCode.CORRUPT_DATA,
                "Cannot read %s: %s. If it is being appended to, try again when that is done. One array can be read by its own location."
                        .formatted(store.describe(group), conflict));
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public Dataset snapshot(ReadContext context) {
        return (isDue(context) ? checked(context) : requireNonNull(current.get())).dataset();
    }

    /** A server that gives no versions has nothing cached, so whatever is read ahead would be read twice. */
    @Override
    public Optional<Dataset> likelySnapshot(ReadContext context) {
        Snapshot known = requireNonNull(current.get());
        return store.isRemote() && isDue(context) && known.files().haveVersions()
                ? Optional.of(known.dataset())
                : Optional.empty();
    }

    @Override
    public void checkAgain(ReadContext context) {
        cache.checkAgain(context);
    }

    private boolean isDue(ReadContext context) {
        return revalidation instanceof Revalidation.Always
                ? !context.cancellation().equals(opener)
                : inDoubt;
    }

    @Override
    public void refresh(ReadContext context) {
        cache.doubt(context);
        checked(context);
        cache.checkAll(context);
    }

    @Override
    public void forget() {
        cache.clear();
    }

    private Snapshot checked(ReadContext context) {
        Snapshot known = requireNonNull(current.get());
        Snapshot latest = known;
        if (!known.files().areUnchanged(context)) {
            MetadataFiles files = new MetadataFiles(store);
            ZarrGroup read = new ZarrGroup(store, cache, GroupMetadata.read(files, group, context));
            Optional<String> conflict = read.conflict();
            // An inherited coordinate that has stopped fitting is an append too, seen from a child group.
            boolean unfinished = conflict.isPresent()
                    || read.metadata().misfits().stream()
                            .anyMatch(known.dataset().tableByArray()::containsKey);
            if (unfinished && read.continues(known.group())) {
                latest = new Snapshot(files, known.group(), known.dataset());
            } else if (conflict.isPresent()) {
                throw inconsistent(store, group, conflict.get());
            } else {
                latest = new Snapshot(files, read, read.dataset());
            }
            // Chunks are often rewritten along with the metadata.
            cache.doubt(context);
            current.compareAndSet(known, latest);
        }
        if (inDoubt) {
            inDoubt = false;
        }
        return latest;
    }

    private void checkInBackground(ReadContext context) {
        try {
            checked(context);
        } catch (RuntimeException e) {
            inDoubt = true;
        }
    }

    @Override
    public void close() {
        background.forEach(BackgroundCheck::close);
    }

    /** The dataset to give for as long as these files stay as they are. */
    private record Snapshot(MetadataFiles files, ZarrGroup group, Dataset dataset) {}
}

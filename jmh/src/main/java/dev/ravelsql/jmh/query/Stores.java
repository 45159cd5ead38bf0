package dev.ravelsql.jmh.query;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folder of synthetic stores, which are written when first asked for. */
public final class Stores {
    static final Path MODULE = Path.of(System.getProperty("ravel.root", ".")).resolve("jmh");
    private static final Path FOLDER = Path.of(System.getenv()
                    .getOrDefault("RAVEL_STORES", MODULE.resolve("stores").toString()))
            .toAbsolutePath();

    private Stores() {}

    /** The folder, with era5.zarr, forecast.zarr and truth.zarr in it. */
    public static Path local() throws IOException {
        return made("make_stores.py", "forecast.zarr");
    }

    /** The folder, with arco.zarr too. */
    public static Path withArco() throws IOException {
        local();
        return made("make_arco.py", "arco.zarr");
    }

    private static Path made(String script, String lastStore) throws IOException {
        if (!Files.exists(FOLDER.resolve(lastStore).resolve(".zmetadata"))) {
            System.err.println("Running " + script + " in " + FOLDER);
            Python.run(script, FOLDER.toString());
        }
        return FOLDER;
    }
}

package dev.ravelsql.jmh.query;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Runs the scripts of {@code src/main/python}, with the interpreter that {@code PYTHON} names or else the system's. */
public final class Python {
    private Python() {}

    public static Process start(String script, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(System.getenv().getOrDefault("PYTHON", "/usr/bin/python3"));
        command.add(Stores.MODULE.resolve("src/main/python").resolve(script).toString());
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
    }

    /** Returns the lines that the script printed. */
    public static List<String> run(String script, String... arguments) throws IOException {
        Process process = start(script, arguments);
        List<String> lines = process.inputReader().readAllLines();
        requireSuccess(process);
        return lines;
    }

    public static void requireSuccess(Process process) throws IOException {
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(
                    "A Python script failed. It needs xarray, zarr 2, dask and scipy, and for remote stores fsspec, aiohttp and requests.");
        }
    }
}

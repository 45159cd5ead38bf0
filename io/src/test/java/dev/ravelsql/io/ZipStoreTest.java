package dev.ravelsql.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.zip.ZipEntry.DEFLATED;
import static java.util.zip.ZipEntry.STORED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.io.ObjectStore.Child;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ZipStoreTest extends StoreFixture {
    private static final byte[] TEXT = "some text that repeats, ".repeat(20).getBytes(UTF_8);

    private ObjectStore local(byte[] zip) {
        put("s.zip", zip);
        return open(root + "/s.zip");
    }

    @Test
    void listsOnlyWhatIsInsideTheRoot() {
        ObjectStore store = local(Zips.of(
                STORED,
                Map.of(
                        "a/b/c",
                        TEXT,
                        "a/b/d",
                        TEXT,
                        "a/b.x",
                        TEXT,
                        "a/b0",
                        TEXT,
                        "a/",
                        new byte[0],
                        "./top",
                        TEXT,
                        "../out",
                        TEXT,
                        "/out",
                        TEXT)));
        assertThat(store.list("", query)).containsExactly(new Child("a", true), new Child("top", false));
        assertThat(store.list("a", query))
                .containsExactly(new Child("b", true), new Child("b.x", false), new Child("b0", false));
        assertThat(isAbsent(open(root + "/missing.zip"), "top")).isTrue();
    }

    @Test
    void aZipThatHasGoneIsBrokenNotEmpty() throws IOException {
        ObjectStore store = local(Zips.of(STORED, Map.of("a", TEXT)));
        assertThat(readAll(store, "a")).isEqualTo(TEXT);
        Files.delete(root.resolve("s.zip"));
        query = newQuery();
        assertFails(ErrorCode.STORE_NOT_FOUND, () -> readAll(store, "a")).hasMessageContaining("s.zip");
    }

    @Test
    void readsZip64() throws IOException {
        try (FileSystem zip =
                FileSystems.newFileSystem(root.resolve("s.zip"), Map.of("create", "true", "forceZIP64End", "true"))) {
            Files.write(zip.getPath("x"), TEXT);
        }
        assertThat(readAll(open(root + "/s.zip"), "x")).isEqualTo(TEXT);

        // From Python's zipfile with ZIP64_LIMIT lowered, so that sizes and offsets are in the extra fields.
        ObjectStore store = local(Base64.getMimeDecoder().decode("""
                UEsDBC0AAAAIAOsln12Vpdxw//////////8FABQAZmlyc3QBABAAGwAAAAAAAAAHAAAAAAAAAMvPS83HgQBQSwMELQAAAAgA
                6yWfXfcL9Bz//////////wYAFABzZWNvbmQBABAAGwAAAAAAAAAHAAAAAAAAACspzy/BgQBQSwECLQMtAAAACADrJZ9dlaXc
                cP//////////BQAUAAAAAAAAAAAAgAEAAAAAZmlyc3QBABAAGwAAAAAAAAAHAAAAAAAAAFBLAQItAy0AAAAIAOsln133C/Qc
                //////////8GABwAAAAAAAAAAACAAf////9zZWNvbmQBABgAGwAAAAAAAAAHAAAAAAAAAD4AAAAAAAAAUEsGBiwAAAAAAAAA
                LQAtAAAAAAAAAAAAAgAAAAAAAAACAAAAAAAAAJcAAAAAAAAAfQAAAAAAAABQSwYHAAAAABQBAAAAAAAAAQAAAFBLBQYAAAAA
                AgACAJcAAAB9AAAAAAA=
                """));
        assertThat(readAll(store, "second")).asString(UTF_8).isEqualTo("two".repeat(9));
    }

    @Test
    void damageGivesAnErrorOrTheRightBytes() {
        for (int method : new int[] {STORED, DEFLATED}) {
            byte[] zip = Zips.of(method, Map.of("x", TEXT));
            int errors = 0;
            for (int at = 0; at < zip.length; at++) {
                byte[] damaged = zip.clone();
                damaged[at] ^= (byte) (1 << (at % 8));
                ObjectStore store = local(damaged);
                try {
                    // No checksum covers the name in the directory.
                    assertThat(read(store, store.list("", query).getFirst().name(), 0, 50))
                            .isEqualTo(Arrays.copyOf(TEXT, 50));
                } catch (RavelException e) {
                    assertThat(e).hasMessageContaining("s.zip");
                    errors++;
                }
            }
            assertThat(errors).isGreaterThan(50);
            assertFails(ErrorCode.CORRUPT_DATA, () -> readAll(local(Arrays.copyOf(zip, zip.length - 20)), "x"));
        }
    }

    @Test
    void anImpossibleSizeIsRefusedBeforeMemoryIsTaken() {
        byte[] zip = Zips.of(DEFLATED, Map.of("x", TEXT));
        int entry = new String(zip, ISO_8859_1).indexOf("PK\1\2");
        ByteBuffer.wrap(zip).order(ByteOrder.LITTLE_ENDIAN).putInt(entry + 24, 200 << 20);
        assertFails(ErrorCode.CORRUPT_DATA, () -> readAll(local(zip), "x"));
        assertThat(query.memory().peakBytes()).isLessThan(1 << 20);
    }

    @Test
    void aRemoteZipIsReadByRanges() {
        byte[] shard = noise(9 << 20, 1);
        put("s.zip", Zips.of(STORED, Map.of("shard", shard, "x", TEXT)));
        ObjectStore store = open(server.url() + "/s.zip?sig=1");
        assertThat(readAll(store, "x")).isEqualTo(TEXT);
        assertThat(server.calls()).as("the directory and the entry").hasSize(2);
        assertThat(read(store, "shard", 5_000_000, 9)).isEqualTo(Arrays.copyOfRange(shard, 5_000_000, 5_000_009));
        assertThat(server.bytesSent()).isLessThan(200_000);
        assertThat(readAll(store, "shard")).isEqualTo(shard);
    }

    @Test
    void aZipOnAServerWithoutRangesIsDownloadedOnce() {
        byte[] zip = put("s.zip", Zips.of(STORED, Map.of("x", TEXT, "y", noise(500_000, 1))));
        server.answer(call -> server.file(call.without("Range")));
        ObjectStore store = open(server.url() + "/s.zip");
        for (int round = 0; round < 2; round++) {
            query = newQuery();
            assertThat(readAll(store, "x")).isEqualTo(TEXT);
            assertThat(readAll(store, "y")).hasSize(500_000);
            assertThat(query.counters().bytesFetched()).isLessThan(round == 0 ? zip.length + 1 : 10);
        }
    }

    @Test
    void aZipRewrittenInMidQueryIsNoticedAndThenReread() {
        ObjectStore store = local(Zips.of(STORED, Map.of("x", TEXT)));
        assertThat(readAll(store, "x")).isEqualTo(TEXT);
        put("s.zip", Zips.of(STORED, Map.of("x", noise(9, 1))));
        assertFails(ErrorCode.SOURCE_CHANGED, () -> readAll(store, "x"));
        assertThat(readAll(store, "x")).isEqualTo(noise(9, 1));
    }
}

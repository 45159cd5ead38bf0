package dev.ravelsql.storage.zarr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.spi.Connector;
import dev.ravelsql.core.type.Value;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MetadataTest extends StoreTestBase {
    static final String V3_ARRAY = """
            {'zarr_format': 3, 'node_type': 'array', 'shape': [2], 'data_type': 'float32', 'fill_value': '0x42c80000',
             'chunk_grid': {'name': 'regular', 'configuration': {'chunk_shape': [2]}}, 'dimension_names': ['x'],
             'chunk_key_encoding': {'name': 'default'}, 'attributes': {},
             'codecs': [{'name': 'bytes', 'configuration': {'endian': 'little'}}]}""";

    @Test
    void connectorIsFoundAndClaimsByName() {
        try (Connector connector =
                ServiceLoader.load(Connector.class).findFirst().orElseThrow()) {
            assertThat(Stream.of("a.zarr/", "https://h/a.ZARR.zip?key=1", "a.zarr.csv", "a")
                            .map(connector::claim))
                    .containsExactly(
                            Connector.Claim.YES, Connector.Claim.YES, Connector.Claim.MAYBE, Connector.Claim.MAYBE);
        }
    }

    @Test
    void v3FillValueMasksOnlyAsAnAttribute() {
        assertThat(store.json("zarr.json", V3_ARRAY).values("value")).isEqualTo(reals(100, 100));
        store.json("zarr.json", V3_ARRAY.replace("{},", "{'_FillValue': 'AAAAAAAAWUA=', 'top': Infinity},"));
        assertThat(store.values("value")).containsExactly(Value.NULL, Value.NULL);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'attributes' | 'novel': {'name': 'x'}, 'attributes'                   | extension novel
            'attributes' | 'storage_transformers': [{'name': 'fold'}], 'attributes' | transformer fold
            'regular'    | 'rectilinear'                                          | grid rectilinear
            'default'    | 'hashed'                                               | encoding hashed
            'float32'    | 'bfloat16'                                             | bfloat16
            """)
    void unknownExtensionFailsTheReadersOfItsArray(String old, String changed, String named) {
        store.json("zarr.json", V3_ARRAY.replace(old, changed));
        assertThat(store.dataset().grids()).hasSize(1);
        assertFails(() -> store.values("value"), ErrorCode.NOT_SUPPORTED, named);
    }

    @Test
    void extensionThatNeedNotBeUnderstoodIsIgnored() {
        store.json(
                "v/zarr.json", V3_ARRAY.replace("'attributes'", "'novel': {'must_understand': false}, 'attributes'"));
        assertThat(store.json("zarr.json", "{'zarr_format': 3, 'node_type': 'group'}")
                        .values("v"))
                .hasSize(2);
        store.json("zarr.json", "{'zarr_format': 3, 'node_type': 'group', 'novel': 1}");
        assertFails(store::dataset, ErrorCode.NOT_SUPPORTED, "novel");
    }

    @Test
    void ncZarrNamesDimensionsAndScalars() {
        store.group("")
                .json("v/.zarray", StoreFixture.zarray("<i4", "2", "2", "null"))
                .json("v/.zattrs", "{'_nczarr_array': {'dimension_references': ['/g/lat']}}")
                .json(
                        "old/.zarray",
                        StoreFixture.zarray("<i4", "2", "2", "null, '_NCZARR_ARRAY': {'dimrefs': ['/lat']}"))
                .array("s", "_scalar_=1", "")
                .numbers("s/0", "<i4", 9);
        assertThat(store.dataset().grids())
                .map(StoreTestBase::columnNames)
                .containsExactly(List.of("lat", "old", "v"), List.of("s"));
        assertThat(store.dataset().attributes()).isEmpty();
        assertThat(store.values("s")).isEqualTo(integers(9));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            v/.zarray  | ""
            v/.zarray  | {'zarr_format': 2
            v/.zarray  | {'zarr_format': 2, 'dtype': '<i4', 'shape': [-1], 'chunks': [1], 'order': 'C'}
            v/.zarray  | {'zarr_format': 2, 'dtype': '<i4', 'shape': [1], 'chunks': [0], 'order': 'C'}
            v/.zarray  | {'zarr_format': 2, 'dtype': '<i4', 'shape': [1], 'chunks': [1, 1], 'order': 'C'}
            v/.zattrs  | {'_ARRAY_DIMENSIONS': ['x', 'y']}
            .zattrs    | []
            .zmetadata | {'metadata': {}}
            .zmetadata | {'zarr_consolidated_format': 1, 'metadata': {'../v/.zarray': {}}}
            zarr.json  | {'zarr_format': 3}
            """)
    void damagedFileIsNamed(String key, String json) {
        assertFails(
                store.array("v", "x=1", "").json(key, json)::dataset,
                ErrorCode.CORRUPT_DATA,
                root.resolve(key).toString());
    }

    @Test
    void limitsAreRefused() {
        assertFails(
                store.group("").json(".zattrs", "{'a':".repeat(5000))::dataset,
                ErrorCode.LIMIT_EXCEEDED,
                ".zattrs",
                "100");
        store.json(".zattrs", "{}").array("v", "x=4000000000 y=4000000000", "");
        assertFails(store::dataset, ErrorCode.LIMIT_EXCEEDED, "v/.zarray", "2^62");
        assertFails(() -> store.array("v", "x=4000000000", "").values("v"), ErrorCode.LIMIT_EXCEEDED, "v");
    }

    @Test
    void locationThatIsNoStoreSaysWhatItHolds() {
        assertFails(store.group("inner")::dataset, ErrorCode.STORE_NOT_FOUND, "no Zarr store", "(inner)");
        assertFails(() -> store.open(root.resolve("absent").toString(), Map.of()), ErrorCode.STORE_NOT_FOUND, "absent");
    }
}

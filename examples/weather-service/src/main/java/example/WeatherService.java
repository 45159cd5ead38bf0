package example;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import dev.ravelsql.engine.Engine;
import dev.ravelsql.engine.PreparedQuery;
import dev.ravelsql.engine.Result;
import dev.ravelsql.engine.Row;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Answers {@code GET /climate?lat=45&lon=-31} with a year of the sea's weather. Takes a store and a port. */
public final class WeatherService {
    private static final Pattern PLACE = Pattern.compile("lat=(-?\\d+(?:\\.\\d+)?)&lon=(-?\\d+(?:\\.\\d+)?)");

    /** The store's cells are two degrees wide, and labelled by their centres. */
    private static final String YEAR = """
            SELECT month, sst, wind_speed FROM ocean.month_lat_lon
            WHERE lat > :lat - 1 AND lat <= :lat + 1 AND lon > :lon - 1 AND lon <= :lon + 1
            ORDER BY month""";

    private final PreparedQuery year;

    private WeatherService(Engine engine) {
        year = engine.session().withTimeout(Duration.ofSeconds(10)).prepare(YEAR);
    }

    public static void main(String[] arguments) throws IOException {
        Engine engine = Engine.create();
        engine.attach("ocean", arguments[0], Map.of("revalidate", "30s"));
        InetSocketAddress address =
                new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[1]));
        HttpServer server = HttpServer.create(address, 0);
        server.setExecutor(Executors.newVirtualThreadPerTaskExecutor());
        server.createContext("/climate", new WeatherService(engine)::handle);
        server.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            server.stop(1);
            engine.close();
        }));
        System.out.println("http://localhost:" + server.getAddress().getPort() + "/climate?lat=45&lon=-31");
    }

    private void handle(HttpExchange exchange) throws IOException {
        Matcher place = PLACE.matcher(Objects.toString(exchange.getRequestURI().getQuery(), ""));
        if (!place.matches()) {
            reply(exchange, 400, "{\"error\": \"Ask for /climate?lat=45&lon=-31\"}");
            return;
        }
        Map<String, Double> degrees =
                Map.of("lat", Double.valueOf(place.group(1)), "lon", Double.valueOf(place.group(2)));
        try (Result result = year.query(degrees)) {
            reply(exchange, 200, result.stream().map(WeatherService::json).collect(Collectors.joining(",\n ", "[", "]")));
        } catch (RavelException e) {
            System.getLogger("weather").log(System.Logger.Level.ERROR, "A query failed.", e);
            reply(exchange, e.code() == ErrorCode.DEADLINE_EXCEEDED ? 504 : 500, "{\"error\": \"" + e.code() + "\"}");
        }
    }

    /** Over land the values are NULL, which {@code getString} gives as null. */
    private static String json(Row row) {
        return "{\"month\": %s, \"sst\": %s, \"wind_speed\": %s}"
                .formatted(row.getString("month"), row.getString("sst"), row.getString("wind_speed"));
    }

    private static void reply(HttpExchange exchange, int status, String json) throws IOException {
        try (exchange) {
            byte[] body = (json + "\n").getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
        }
    }
}

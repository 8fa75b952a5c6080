package dev.loam.install.web;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.loam.install.settings.CliSettings;
import dev.loam.install.site.Site;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class WebTest {
  @Test
  @Timeout(30)
  void anInterruptEndsThePauseThatAServerAskedFor(@TempDir Path folder) throws IOException {
    Cancellation cancellation = new Cancellation();
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            exchange.getResponseHeaders().add("Retry-After", "60");
            exchange.sendResponseHeaders(429, -1);
          }
          CompletableFuture.delayedExecutor(300, TimeUnit.MILLISECONDS)
              .execute(cancellation::request);
        });
    server.start();
    try {
      Web web =
          new Web(
              new Site(
                  folder,
                  folder,
                  Map.of(),
                  CliSettings.read(folder, Map.of()),
                  Log.OFF,
                  new Secrets(),
                  cancellation,
                  _ -> {}));
      assertThatThrownBy(
              () -> web.get(Web.parse("http://127.0.0.1:" + server.getAddress().getPort()), null))
          .hasMessageContaining("interrupted");
    } finally {
      server.stop(0);
    }
  }
}

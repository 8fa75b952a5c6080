package dev.loam.model.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ProxiesTest {
  @Test
  void goesDirectlyOnlyToTheLoopbackAndToWhatNoProxyLists() {
    Proxies proxies =
        new Proxies(
            Map.of(
                "HTTPS_PROXY",
                "proxy.test:3128",
                "no_proxy",
                "a.test, .b.test,c.test:8443,192.0.2.0/25"));
    for (String host :
        List.of(
            "localhost",
            "127.0.0.2",
            "[::1]",
            "a.test",
            "x.a.test",
            "x.b.test",
            "c.test:8443",
            "192.0.2.127")) {
      assertThat(proxies.of(URI.create("https://" + host))).as(host).isNull();
    }
    for (String host : List.of("xa.test", "b.test", "c.test", "192.0.2.128")) {
      assertThat(proxies.of(URI.create("https://" + host)))
          .as(host)
          .isEqualTo("http://proxy.test:3128");
    }
    assertThat(proxies.of(URI.create("http://d.test"))).isNull();
  }
}

package dev.loam.net.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loam.net.Loopback;
import dev.loam.net.Urls;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxiesTest {
  private static ProxyServer proxy(String url, String... variables) throws IOException {
    return Proxies.of(Loopback.surroundings(Path.of("."), variables)).of(Urls.parse(url));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          none           | localhost         | true
          none           | 127.0.0.2         | true
          none           | [::1]             | true
          *              | a.test            | true
          x, A.Test      | a.test            | true
          a.test         | x.a.test          | true
          a.test         | xa.test           | false
          .b.test        | x.b.test          | true
          .b.test        | b.test            | false
          *.b.test       | x.b.test          | true
          *.b.test       | b.test            | false
          c.test:8443    | c.test:8443       | true
          c.test:8443    | c.test            | false
          c.test:443     | c.test            | true
          my_host        | my_host           | true
          bücher.test    | xn--bcher-kva.test | true
          192.0.2.0/25   | 192.0.2.127       | true
          192.0.2.0/25   | 192.0.2.128       | false
          192.0.2.1:443  | 192.0.2.1         | true
          2.1            | 192.0.2.1         | false
          2001:db8:0::1  | [2001:db8::1]     | true
          [2001:db8::1]:443 | [2001:db8::1]  | true
          2001:db8::/32  | [2001:db8::1]     | true
          https://a.test | a.test            | false
          ,,             | a.test            | false
          """)
  void noProxyIsReadAsGoReadsIt(String rules, String host, boolean direct) throws IOException {
    assertThat(proxy("https://" + host, "HTTPS_PROXY", "proxy.test", "no_proxy", rules) == null)
        .isEqualTo(direct);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          proxy.test:3128                | HTTP proxy.test 3128 :
          HTTP://my_proxy/               | HTTP my_proxy 80 :
          https://ann:p%40s+s@proxy.test | HTTPS proxy.test 443 ann:p@s+s
          ann@corp:a@b:c@proxy.test:8080 | HTTP proxy.test 8080 ann@corp:a@b:c
          socks5h://[::1]                | SOCKS5 ::1 1080 :
          socks5://proxy.test:80         | SOCKS5 proxy.test 80 :
          """)
  void aProxyIsReadAsPeopleWriteIt(String text, String expected) throws IOException {
    ProxyServer found = proxy("http://a.test", "http_proxy", text);
    assertThat(
            "%s %s %d %s:%s"
                .formatted(
                    found.protocol(), found.host(), found.port(), found.user(), found.password()))
        .isEqualTo(expected);
  }

  @Test
  void eachSchemeHasItsOwnVariableAndUpperCaseWins() throws IOException {
    assertThat(proxy("http://a.test", "HTTPS_PROXY", "one.test")).isNull();
    assertThat(proxy("https://a.test", "HTTPS_PROXY", "one.test", "https_proxy", "two.test").host())
        .isEqualTo("one.test");
  }

  @Test
  void aBadProxyIsNamedAndNotQuoted() {
    assertThatThrownBy(() -> proxy("http://a.test", "http_proxy", "ftp://ann:hunter2@proxy.test"))
        .hasMessageContaining("http_proxy")
        .hasMessageNotContaining("hunter2");
  }
}

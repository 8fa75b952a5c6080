package dev.loam.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NetrcTest {
  @ParameterizedTest
  @CsvSource({
    "https://a.test, ann:#1",
    "https://a.test:8443, bob:2",
    "https://own:4@a.test, own:4",
    "https://b.test, anyone:3"
  })
  void theClosestEntryWins(String url, String login, @TempDir Path home) throws IOException {
    Files.writeString(
        home.resolve(".netrc"),
        """
        \uFEFF# machine a.test login old password old
        macdef init
        machine a.test login macro password macro

        machine A.test login ann   # the usual
          password #1
        machine a.test:8443 account default login bob password 2
        default login anyone password 3
        """
            .replace("\n", "\r\n"));
    HttpUrl found =
        Netrc.login(Loopback.surroundings(home, "HOME", home.toString()), Urls.parse(url));
    assertThat(found.username() + ":" + found.password()).isEqualTo(login);
  }
}

package dev.loam.values.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

class HashesTest {
  @Test
  void hmacIsTheJdks() throws Exception {
    Random random = new Random(1);
    for (int length = 1; length < 200; length++) {
      byte[] key = new byte[length];
      random.nextBytes(key);
      String text = "é".repeat(random.nextInt(100));
      Mac mac = Mac.getInstance("HmacSHA256");
      mac.init(new SecretKeySpec(key, "HmacSHA256"));
      assertThat(Hashes.hmac(key, text)).isEqualTo(mac.doFinal(text.getBytes(UTF_8)));
    }
  }
}

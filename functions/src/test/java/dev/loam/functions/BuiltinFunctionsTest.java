package dev.loam.functions;

import static org.assertj.core.api.Assertions.assertThat;

import at.favre.lib.crypto.bcrypt.BCrypt;
import dev.loam.hcl.eval.Function;
import dev.loam.hcl.eval.FunctionTable;
import dev.loam.hcl.eval.Scope;
import dev.loam.values.Value;
import dev.loam.values.codec.ValueJson;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.interfaces.RSAPrivateKey;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import javax.crypto.Cipher;
import org.junit.jupiter.api.Test;

class BuiltinFunctionsTest {
  private static final Function TWICE = Definitions.onText("Repeats.", "text", text -> text + text);
  private static final FunctionTable APPLYING =
      BuiltinFunctions.table(
          new FunctionContext(
              Path.of("."),
              null,
              false,
              Instant.parse("2024-05-31T14:00:00.5Z"),
              FunctionTable.of(Map.of("provider::p::twice", TWICE))));

  private static Value call(String name, Value... arguments) {
    return APPLYING.find(name).call(List.of(arguments));
  }

  @Test
  void impureFunctionsAreUnknownUntilApply() {
    Scope planning = Scope.of(Map.of(), Examples.functions(Path.of(".")));
    for (String source : List.of("timestamp()", "uuid()", "bcrypt(\"a\")", "plantimestamp()")) {
      assertThat(Examples.result(source, planning)).isEqualTo("unknown(string, not null)");
    }
    assertThat(call("plantimestamp").asString()).isEqualTo("2024-05-31T14:00:00Z");
    assertThat(Instant.parse(call("timestamp").asString()))
        .isAfter(Instant.parse("2025-01-01T00:00:00Z"));
    assertThat(call("uuid")).isNotEqualTo(call("uuid"));
    String hash = call("bcrypt", Value.of("word"), Value.of(4)).asString();
    assertThat(hash).startsWith("$2a$04$");
    assertThat(BCrypt.verifyer().verify("word".toCharArray(), hash).verified).isTrue();
  }

  @Test
  void templatesCallExtraFunctions() {
    Scope scope =
        Scope.of(Map.of("t", Value.of("${provider::p::twice(core::upper(a))}")), APPLYING);
    assertThat(Examples.result("templatestring(t, { a = \"x\" })", scope)).isEqualTo("\"XX\"");
  }

  @Test
  void metadataDescribesEveryFunction() {
    Value signatures =
        ValueJson.decodeImplied(FunctionMetadata.json()).attribute("function_signatures");
    assertThat(signatures.entries()).hasSize(2 * 122).containsKey("core::abs");
    assertThat(signatures.attribute("lookup").attribute("variadic_parameter").toString())
        .isEqualTo("{is_nullable=true, name=\"default\", type=\"dynamic\"}");
    assertThat(signatures.attribute("regexall").attribute("return_type").toString())
        .isEqualTo("[\"list\", \"dynamic\"]");
  }

  @Test
  void gzipRoundTripsAcrossManyBlocks() {
    Random random = new Random(1);
    for (int alphabet : new int[] {1, 2, 20, 127}) {
      Value text = Value.of(new String(random.ints(150_000, 0, alphabet).toArray(), 0, 150_000));
      assertThat(call("base64gunzip", call("base64gzip", text)).equals(text)).isTrue();
    }
  }

  @Test
  void resultsThatWouldFillTheMemoryAreRefused() {
    StringBuilder aliases = new StringBuilder("a0: &a0 [1]\n");
    for (int i = 1; i < 40; i++) {
      aliases.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
    }
    Scope scope =
        Scope.of(
            Map.of("aliases", Value.of(aliases.toString()), "deep", Value.of("[".repeat(100_000))),
            APPLYING);
    for (String source :
        List.of(
            "yamldecode(aliases)",
            "yamldecode(deep)",
            "jsondecode(deep)",
            "format(\"%999999999s\", 1)",
            "indent(1e9, \"\\n\")",
            "setproduct(range(1000), range(1000), range(1000))",
            "tonumber(\"1e999999999\")")) {
      assertThat(Examples.result(source, scope)).as(source).isEqualTo("error");
    }
  }

  @Test
  @SuppressWarnings("InsecureCryptoUsage")
  void decryptsWithEachFormOfKey() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(1024);
    KeyPair pair = generator.generateKeyPair();
    Cipher cipher = Cipher.getInstance("RSA/ECB/PKCS1Padding");
    cipher.init(Cipher.ENCRYPT_MODE, pair.getPublic());
    Value ciphertext = Value.of(TextBytes.base64(cipher.doFinal(TextBytes.of("sécret"))));
    byte[] pkcs8 = pair.getPrivate().getEncoded();
    Map<String, byte[]> forms =
        Map.of(
            "",
            pkcs8,
            "RSA ",
            Arrays.copyOfRange(pkcs8, 26, pkcs8.length),
            "OPENSSH ",
            openSsh((RSAPrivateKey) pair.getPrivate()));
    forms.forEach((kind, key) -> {
      String pem =
          "-----BEGIN %1$sPRIVATE KEY-----\n%2$s\n-----END %1$sPRIVATE KEY-----\n"
              .formatted(kind, Base64.getMimeEncoder().encodeToString(key));
      assertThat(call("rsadecrypt", ciphertext, Value.of(pem)).asString()).isEqualTo("sécret");
    });
  }

  private static byte[] openSsh(RSAPrivateKey key) {
    ByteBuffer section = ByteBuffer.allocate(512).putLong(0);
    for (byte[] field :
        List.of(
            TextBytes.of("ssh-rsa"),
            key.getModulus().toByteArray(),
            new byte[] {1, 0, 1},
            key.getPrivateExponent().toByteArray())) {
      section.putInt(field.length).put(field);
    }
    ByteBuffer file = ByteBuffer.allocate(600).put(TextBytes.of("openssh-key-v1\0"));
    file.putInt(4)
        .put(TextBytes.of("none"))
        .putInt(4)
        .put(TextBytes.of("none"))
        .putInt(0)
        .putInt(1)
        .putInt(0);
    return file.putInt(512).put(section.array()).array();
  }
}

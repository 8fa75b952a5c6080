package dev.loam.cli.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Modules in S3 and GCS, from a server that gives its lists in pages. */
class BucketModulesTest extends RegistryFixture {
  private final List<String> queries = new CopyOnWriteArrayList<>();

  @BeforeEach
  void fill() throws IOException {
    sandbox.environment.putAll(
        Map.of(
            "AWS_ACCESS_KEY_ID",
            "USUAL",
            "AWS_SECRET_ACCESS_KEY",
            "hazelnut",
            "AWS_ENDPOINT_URL",
            "https://" + registry.host,
            "STORAGE_EMULATOR_HOST",
            "https://" + registry.host));
    byte[] zip = LoopbackRegistry.zip(Map.of("part/main.tf", "# packed"));
    registry.routes.put(
        "/box/net.zip",
        exchange -> {
          queries.add(String.valueOf(exchange.getRequestURI().getQuery()));
          LoopbackRegistry.answer(exchange, 200, zip);
        });
    registry.serve("/box/net/main.tf", "# top".getBytes(UTF_8));
    registry.serve("/box/net/in side/a+b", "inner".getBytes(UTF_8));
  }

  private void pages(String path, String first, String second) {
    registry.routes.put(
        path,
        exchange -> {
          String query = exchange.getRequestURI().getQuery();
          queries.add(query);
          LoopbackRegistry.answer(
              exchange,
              200,
              (query.contains("=more") ? second : first).replace('\'', '"').getBytes(UTF_8));
        });
  }

  private Path get(String source) throws IOException {
    sandbox.write("main.tf", "module \"m\" { source = \"" + source + "\" }").loam("get");
    return sandbox.folder.resolve(".terraform/modules/m");
  }

  @Test
  void anArchiveInS3IsFetchedAsTheSourceSays() throws IOException {
    String source = "s3::https://" + registry.host + "/box/net.zip//part";
    assertThat(get(source + "?version=7&region=eu-west-1").resolve("part/main.tf"))
        .hasContent("# packed");
    assertThat(queries).containsExactly("versionId=7");
    assertThat(registry.requests.getLast()).containsSubsequence("USUAL/", "/eu-west-1/s3/");

    get(source + "?aws_access_key_id=GIVEN&aws_access_key_secret=walnut");
    assertThat(registry.requests.getLast()).containsSubsequence("GIVEN/", "/us-east-1/s3/");

    sandbox.write(
        "../home/.aws/credentials", "[other]\naws_access_key_id=FILED\naws_secret_access_key=a");
    get("box.s3.eu-north-1.amazonaws.com/net.zip//part?aws_profile=other");
    assertThat(registry.requests.getLast()).containsSubsequence("FILED/", "/eu-north-1/s3/");
  }

  @Test
  void aFolderInS3IsFetchedWholeAndStaysInItsPlace() throws IOException {
    String first =
        "<L><IsTruncated>true</IsTruncated><NextContinuationToken>more</NextContinuationToken><Contents><Key>net/</Key></Contents><Contents><Key>net/main.tf</Key></Contents></L>";
    pages("/box", first, "<L><Contents><Key>net/in side/a+b</Key></Contents></L>");
    Path module = get("s3::https://" + registry.host + "/box/net");
    assertThat(queries.getFirst()).contains("prefix=net/");
    assertThat(module.resolve("main.tf")).hasContent("# top");
    assertThat(module.resolve("in side/a+b")).hasContent("inner");

    pages("/box", first, "<L><Contents><Key>net/../out</Key></Contents></L>");
    assertThat(failure("get", "-update")).contains("leads outside");
    pages("/box", "<L></L>", "");
    assertThat(failure("get", "-update")).contains("nothing under \"net/\"");
  }

  @Test
  void aMissingBucketHasTheWordsThatTerragruntRetriesOn() throws IOException {
    byte[] error =
        "<Error><Code>NoSuchBucket</Code><Message>The specified bucket does not exist</Message></Error>"
            .getBytes(UTF_8);
    registry.routes.put("/new/a.zip", exchange -> LoopbackRegistry.answer(exchange, 404, error));
    sandbox.write(
        "main.tf", "module \"m\" { source = \"s3::https://" + registry.host + "/new/a.zip\" }");
    assertThat(sandbox.loam(List.of("get"), "").expect(1).err())
        .contains("NoSuchBucket: The specified bucket does not exist");
  }

  @Test
  void anArchiveAndAFolderInGcs() throws IOException {
    String bucket = "www.googleapis.com/storage/v1/box/";
    assertThat(get(bucket + "net.zip#5").resolve("part/main.tf")).hasContent("# packed");
    assertThat(queries).containsExactly("generation=5");
    pages(
        "/storage/v1/b/box/o",
        "{'items': [{'name': 'net/main.tf'}], 'nextPageToken': 'more'}",
        "{'items': [{'name': 'net/in side/a+b'}]}");
    assertThat(get("gcs::https://" + bucket + "net").resolve("in side/a+b")).hasContent("inner");
  }
}

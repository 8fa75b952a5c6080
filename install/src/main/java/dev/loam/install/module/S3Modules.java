package dev.loam.install.module;

import static java.util.Objects.requireNonNullElse;

import dev.loam.cloud.aws.Aws;
import dev.loam.cloud.aws.S3Bucket;
import dev.loam.install.site.Site;
import dev.loam.install.web.Web;
import dev.loam.net.ServiceSettings;
import dev.loam.net.Urls;
import dev.loam.values.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** An {@code s3::} source, with the credentials that the {@code s3} backend would find. */
record S3Modules(Web web, S3Bucket bucket, String key, String version) implements ModuleBucket {
  private static final Pattern AWS_HOST =
      Pattern.compile(
          "(?:(.+)\\.)?s3(?:\\.dualstack)?(?:[.-]([a-z]+(?:-[a-z]+)+-\\d+))?\\.amazonaws\\.com(?:\\.cn)?");

  static S3Modules open(Site site, Web web, ModuleSource.Remote source) throws IOException {
    HttpUrl url = Urls.parse(source.url());
    Map<String, String> given = new HashMap<>();
    Map.of(
            "region",
            "region",
            "profile",
            "aws_profile",
            "access_key",
            "aws_access_key_id",
            "secret_key",
            "aws_access_key_secret",
            "token",
            "aws_access_token")
        .forEach((setting, parameter) -> given.put(setting, source.parameter(parameter)));
    String path = String.join("/", url.pathSegments());
    Matcher host = AWS_HOST.matcher(url.host());
    if (host.matches()) {
      path = (host.group(1) == null ? "" : host.group(1) + "/") + path;
      given.put("region", requireNonNullElse(host.group(2), source.parameter("region")));
    } else {
      given.put("endpoint", url.newBuilder().encodedPath("/").toString());
    }
    String[] parts = path.split("/", 2);
    if (parts.length < 2 || parts[0].isEmpty() || parts[1].isEmpty()) {
      throw new IOException("an S3 source must have the form s3::https://HOST/BUCKET/KEY");
    }
    given.values().removeIf(String::isEmpty);
    given.putIfAbsent("region", "us-east-1");
    Map<String, Value> values = new HashMap<>(Map.of("use_path_style", Value.of(!host.matches())));
    given.forEach((name, text) -> values.put(name, Value.of(text)));
    ServiceSettings settings =
        new ServiceSettings("the module's S3 source", Value.object(values), site.surroundings());
    return new S3Modules(
        web, new S3Bucket(new Aws(settings), parts[0]), parts[1], source.parameter("version"));
  }

  @Override
  public List<String> list(String prefix) throws IOException {
    return bucket.list(prefix);
  }

  @Override
  public void download(String name, Path file) throws IOException {
    S3Bucket.check(
        web.download(
            bucket.reading(name, name.equals(key) && !version.isEmpty() ? version : null),
            file,
            name));
  }
}

package dev.loam.cloud.aws;

import dev.loam.net.ServiceSettings;
import dev.loam.net.Urls;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** Where a bucket's objects are, and how requests for them are signed. */
record BucketAddress(HttpUrl url, Signature signature) {
  private static final Pattern ACCESS_POINT =
      Pattern.compile(
          "arn:[\\w-]+:(s3|s3-outposts):([\\w-]+):(\\d+):(?:outpost[/:]([\\w-]+)[/:])?accesspoint[/:]([\\w-]+)");
  private static final Pattern DIRECTORY_BUCKET = Pattern.compile(".+--([a-z0-9-]+?)--x-s3");

  static BucketAddress of(AwsAccess access, String bucket) {
    ServiceSettings settings = access.settings();
    Endpoints endpoints = access.endpoints();
    HttpUrl own = endpoints.own(Service.S3);
    Matcher point = ACCESS_POINT.matcher(bucket);
    if (point.matches()) {
      String region = point.group(2);
      String outpost = point.group(4) == null ? "" : "." + point.group(4);
      String kind = outpost.isEmpty() ? "s3-accesspoint" : "s3-outposts";
      return new BucketAddress(
          inHost(
              point.group(5) + "-" + point.group(3) + outpost,
              own == null ? endpoints.ofS3(kind, region) : own),
          new Signature(point.group(1), region));
    }
    if (bucket.startsWith("arn:")) {
      throw settings.invalid(
          "\"bucket\" must be a name, or the ARN of an access point in one region.");
    }
    Matcher directory = DIRECTORY_BUCKET.matcher(bucket);
    boolean express = directory.matches();
    HttpUrl server =
        own != null
            ? own
            : express
                ? endpoints.ofZone(directory.group(1), access.region())
                : endpoints.ofS3("s3", access.region());
    // A certificate's wildcard covers one label only.
    boolean inPath =
        (!express && (settings.flag("use_path_style") || settings.flag("force_path_style")))
            || server.host().matches("[\\d.]+|.*:.*")
            || !bucket.matches("[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]")
            || (bucket.contains(".")
                && (server.isHttps() || bucket.matches("[\\d.]+|.*([.-]\\.|\\.-).*")));
    return new BucketAddress(
        inPath ? Urls.below(server, bucket) : inHost(bucket, server),
        new Signature(express ? "s3express" : "s3", access.region()));
  }

  private static HttpUrl inHost(String label, HttpUrl server) {
    return server.newBuilder().host(label + "." + server.host()).build();
  }
}

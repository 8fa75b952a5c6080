package dev.loam.install.module;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.config.load.ModuleFinder;
import dev.loam.install.site.Site;
import dev.loam.install.web.Web;
import dev.loam.net.Netrc;
import dev.loam.net.Urls;
import dev.loam.net.http.HttpReply;
import java.io.IOException;
import java.nio.file.Path;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;

/** Modules behind an HTTP URL. */
final class WebModules {
  static final String HEADER = "X-Terraform-Get";

  private WebModules() {}

  static void download(Site site, Web web, ModuleSource.Remote source, Path file)
      throws IOException {
    HttpUrl url = url(site, source);
    web.download(url, file, Urls.display(url));
  }

  /** Asks a URL that is not an archive where the module really is. */
  static String follow(Site site, Web web, ModuleSource.Remote source) throws IOException {
    HttpReply reply =
        web.get(
                url(site, source).newBuilder().addQueryParameter("terraform-get", "1").build(),
                null)
            .requireSuccess();
    if (reply.headers().get(HEADER) instanceof String header) {
      return absolute(reply, header);
    }
    Pattern content = Pattern.compile("(?i)\\scontent\\s*=\\s*([\"'])(.*?)\\1");
    return absolute(
        reply,
        Pattern.compile("(?i)<meta\\s[^<>]*+>")
            .matcher(new String(reply.bytes(), UTF_8))
            .results()
            .map(MatchResult::group)
            .filter(tag -> tag.matches("(?is).*\\sname\\s*=\\s*[\"']?terraform-get[\"'\\s].*"))
            .flatMap(tag -> content.matcher(tag).results())
            .map(found -> found.group(2).replace("&amp;", "&"))
            .findFirst()
            .orElse(""));
  }

  static String absolute(HttpReply reply, String location) throws IOException {
    if (location.isEmpty()) {
      throw new IOException(
          Urls.display(reply.url())
              + " does not say where the module is. If it is an archive itself, add ?archive=zip or"
              + " ?archive=tar.gz to the source");
    }
    return location.startsWith("/") || ModuleFinder.isLocal(location)
        ? reply.resolve(location).toString()
        : location;
  }

  private static HttpUrl url(Site site, ModuleSource.Remote source) throws IOException {
    return Netrc.login(
        site.surroundings(),
        Urls.parse(source.url() + (source.query().isEmpty() ? "" : "?" + source.query())));
  }
}

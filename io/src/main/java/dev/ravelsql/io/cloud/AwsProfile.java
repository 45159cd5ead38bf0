package dev.ravelsql.io.cloud;

import dev.ravelsql.core.error.ErrorCode;
import dev.ravelsql.core.error.RavelException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awssdk.profiles.Profile;
import software.amazon.awssdk.profiles.ProfileFile;

/** One profile of the AWS command's {@code credentials} and {@code config} files. */
final class AwsProfile {
    private final String name;
    private final Map<String, String> properties;
    private final Optional<String> problem;

    private AwsProfile(String name, Map<String, String> properties, Optional<String> problem) {
        this.name = name;
        this.properties = properties;
        this.problem = problem;
    }

    /** A broken file is reported only when keys are wanted from it, as a public bucket needs none. */
    static AwsProfile read(Optional<String> chosen, Environment environment) {
        Optional<String> named = chosen.or(() -> environment.get("AWS_PROFILE"));
        String name = named.orElse("default");
        Map<String, String> properties = new HashMap<>();
        Optional<String> problem = named.map(_ -> "is not in the AWS credentials or config file");
        for (ProfileFile.Type type : List.of(ProfileFile.Type.CONFIGURATION, ProfileFile.Type.CREDENTIALS)) {
            Path file = environment.path(
                    type == ProfileFile.Type.CREDENTIALS
                            ? environment.get("AWS_SHARED_CREDENTIALS_FILE").orElse("~/.aws/credentials")
                            : environment.get("AWS_CONFIG_FILE").orElse("~/.aws/config"));
            try {
                Optional<Profile> profile = Files.isRegularFile(file)
                        ? ProfileFile.builder().content(file).type(type).build().profile(name)
                        : Optional.empty();
                if (profile.isPresent()) {
                    properties.putAll(profile.get().properties());
                    problem = Optional.empty();
                }
            } catch (RuntimeException e) {
                return new AwsProfile(name, properties, Optional.of("cannot be read from " + file));
            }
        }
        return new AwsProfile(name, properties, problem);
    }

    Optional<String> get(String property) {
        return Optional.ofNullable(properties.get(property)).filter(value -> !value.isBlank());
    }

    Optional<AwsKeys> keys() {
        Optional<String> reason =
                problem.or(() -> Stream.of("role_arn", "sso_session", "sso_start_url", "credential_process")
                        .filter(properties::containsKey)
                        .findFirst()
                        .map(property -> "uses " + property
                                + ", which Ravel does not support. Export its keys to the environment"));
        if (reason.isPresent()) {
            throw new RavelException(ErrorCode.INVALID_ARGUMENT, "The AWS profile " + name + " " + reason.get() + ".");
        }
        return AwsKeys.from(this::get, "aws_access_key_id", "aws_secret_access_key", "aws_session_token");
    }
}

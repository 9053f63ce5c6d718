"""Very large inputs."""

FROM python:3.11-slim

COPY pyproject.toml constraints.txt README.md LICENSE /src/
COPY bot /src/bot
COPY campaign /src/campaign
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && rm -r /src \
    && useradd --uid 10001 --no-create-home sitrep \
    && install -d -o sitrep /data

USER sitrep
WORKDIR /data
VOLUME /data
ENV SITREP_DB=/data/sitrep.db PYTHONUNBUFFERED=1

HEALTHCHECK --interval=2m --timeout=1m --start-period=1m CMD ["sitrep", "health"]

# With no shell in between, SIGTERM reaches the bot, which closes its database and exits.
ENTRYPOINT ["sitrep"]
CMD ["run"]

FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/ktm && /opt/ktm/bin/pip install --no-cache-dir -c /source/requirements.txt "/source[postgres]"

FROM python:3.13-slim
COPY --from=build /opt/ktm /opt/ktm
RUN useradd --uid 10001 ktm && install -d -o ktm /data
USER 10001
ENV PATH=/opt/ktm/bin:$PATH KTM_PORT=8642 KTM_DATABASE=sqlite:////data/tables.db KTM_NO_BROWSER=1
VOLUME /data
EXPOSE 8642
HEALTHCHECK CMD ["python", "-c", "import os, urllib.request as r; r.urlopen(f'http://127.0.0.1:{os.environ[\"KTM_PORT\"]}/healthz')"]
ENTRYPOINT ["ktm"]

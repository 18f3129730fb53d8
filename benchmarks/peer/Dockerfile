# DMOJ's judge on top of Assay's sandbox image, so that both use the same compilers.
FROM assay-sandbox:latest

# Its release on PyPI does not build on Python 3.12 or later, so the judge itself runs on Debian 12's Python.
RUN cat /etc/apt/sources.list.d/*.sources | sed s/trixie/bookworm/g >/tmp/bookworm.sources \
 && mv /tmp/bookworm.sources /etc/apt/sources.list.d/ \
 && apt-get update \
 && apt-get install -y --no-install-recommends python3.11-dev python3-pip libseccomp-dev
RUN pip3 --python /usr/bin/python3.11 install --target /opt/dmoj dmoj==4.1.0

# Debian links the JDK's settings to /etc, where DMOJ's sandbox lets javac read nothing.
RUN find /usr/lib/jvm -type l -lname '/etc/*' -xtype f -exec sh -c 'cp --remove-destination "$(readlink -f "$0")" "$0"' {} \;

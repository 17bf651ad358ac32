# Installs %LOCALAPPDATA%\Programs\spoke\spoke.exe from a Spoke hub, which you thereby trust. Any
# arguments, such as LINK --name ben, go to `spoke join`.
#
# It is all one statement, so a script that is cut short does nothing.
try {
    $ErrorActionPreference = 'Stop'
    $ProgressPreference = 'SilentlyContinue'
    $work = $null

    $address = '@ADDRESS@'
    $pins = '@PINS@'
    $programs = '
@PROGRAMS@'

    $howToBuild = "To build it, get Spoke's source from the hub's admin, and see docs/platforms.md."

    # The server has to hold the hub's own key, or else a certificate from a trusted authority.
    function Save-Download($file, $path) {
        $keyDiffers = 90
        $common = '--fail', '--silent', '--globoff', '--connect-timeout', 30, '--speed-time', 60,
            '--retry', 3, '--output', $path, "$address/install/$file"
        curl.exe --insecure --pinnedpubkey $pins @common
        if ($LASTEXITCODE -eq $keyDiffers) { curl.exe --show-error @common }
        if ($LASTEXITCODE) {
            throw "The download failed with curl's code $LASTEXITCODE, so nothing was installed."
        }
    }

    # Windows on Arm runs it too.
    $line = $programs -split "`n" -like 'windows-x86_64 *' | Select-Object -First 1
    if (!$line) { throw "This hub has no spoke for windows-x86_64. $howToBuild" }
    $null, $file, $sha256 = -split $line

    # Beside its place, so that it gets there by a change of name.
    $bin = [IO.Path]::Combine($env:LOCALAPPDATA, 'Programs', 'spoke')
    $work = "$bin.$([Guid]::NewGuid())"
    $new = [IO.Directory]::CreateDirectory([IO.Path]::Combine($work, 'new')).FullName
    $download = [IO.Path]::Combine($work, $file)
    Save-Download $file $download
    if ((Get-FileHash -Algorithm SHA256 -LiteralPath $download).Hash -ne $sha256) {
        throw 'The download has the wrong SHA-256, so nothing was installed.'
    }
    if ($file -like '*.zip') {
        Add-Type -AssemblyName System.IO.Compression.FileSystem
        [IO.Compression.ZipFile]::ExtractToDirectory($download, $new)
    } else {
        [IO.File]::Move($download, [IO.Path]::Combine($new, 'spoke.exe'))
    }
    $version = & ([IO.Path]::Combine($new, 'spoke.exe')) --version
    if ($LASTEXITCODE) {
        throw "The hub's spoke does not run here, so nothing was installed. $howToBuild"
    }
    if ([IO.Directory]::Exists($bin)) {
        try {
            [IO.Directory]::Move($bin, [IO.Path]::Combine($work, 'old'))
        } catch {
            throw "$bin is in use, so nothing was installed. Run 'spoke stop', and try again."
        }
    }
    [IO.Directory]::Move($new, $bin)
    $spoke = [IO.Path]::Combine($bin, 'spoke.exe')
    Write-Host "Installed $version as $spoke."

    if (Test-Path HKCU:\Environment) {
        # In the registry, because .NET would expand each %NAME% in the user's Path for good.
        $path = (Get-Item HKCU:\Environment).GetValue('Path', '', 'DoNotExpandEnvironmentNames')
        if ($path -split ';' -notcontains $bin) {
            Set-ItemProperty HKCU:\Environment Path "$bin;$path" -Type ExpandString
            # Any change through .NET tells Explorer to read the variables again.
            [Environment]::SetEnvironmentVariable('SPOKE_INSTALLING', $null, 'User')
        }
    }
    if ("$env:Path" -split ';' -notcontains $bin) { $env:Path = "$bin;$env:Path" }
    if ($args) {
        & $spoke join @args
        if ($LASTEXITCODE) { throw 'spoke is installed, but has not joined.' }
    }
} finally {
    if ($work) { Remove-Item -LiteralPath $work -Recurse -Force -ErrorAction SilentlyContinue }
}

"""The round of the compact loop, and the XORs in which the other operand leads. See retune.py."""

INNER = """
d0e >d0e b34o b21o <C2o d3o d1e >d1e d2o^ b31o^ <A30o >d3o b01o <C3o >d2o d4o d2e >d4o d0o b11o
b41o^ t41o a41o b33o^ >d2e >a41o t11o t01o a01o a11o <C0o >a11o d4e d1o^ t31o <A42e >d4e t21o^ a21o
a31o d3e^ b24o^ <A14o <A20o <A31e >a21o b44o b04o^ t24o b14o a24o^ t14o x241o a14o >a14o t44o^ >a01o
a44o t04o^ a04o c01o^ t34o a34o <A34o <d3o >a04o b43o^ <A01o <A12o <X402e >a44o b03o c34o^ b13o
>a34o t43o >a31o b23o a43o x434o t33o t03o a03o <X223e >x434o t23o^ c03o^ a33o >a03o t13o >a33o a23o
b20o^ <A44o >a23o a13o <A33e <A11o >x241o b30o c33o^ b10o <d4o >d3e b40o t20o^ a20o c20o >a20o c23o^
t10o <A00o <rc >a13o t00o^ u00o^ a10o b00o t30o x103o t40o a30o <A32e <X434o >x103o a00o^ c00o b22o^
b32o <A10e <d1e >a00o a40o b02o^ <A04o <d2o <A21o >a30o c30o b12o^ b42o t42o a42o x402o >a42o t02o
>x402o t32o t22o a32o a02o c02o >c02o a22o <A13o >a32o c32o >a22o >c32o b31e^ <d0e <A04e <X110e
>a02o c22o <X241o >c22o t12o^ a12o b10e^ b42e^ b41e^ <A00e <A01e <A22o >a12o b20e b00e b13e <A44e
<d4e <A33o <d3o >b13e b30e b40e t40e t20e^ a20e^ t10e a10e t00e^ u00e t30e a30e a40e^ <rc <A41e
<A02o >a10e a00e b11e <A43e >a00e b32e b21e t11e a11e x110e <A30e >x110e b01e t21e^ a21e t01e^ <A03o
>a21e x201e b34e^ <A21e >x201e a01e <X103o >a01e t31e^ c00e >a30e a31e b02e^ t41e <d2e >a31e c30e
b12e a41e <d1e <a12o <A14e >a41e t42e^ b44e^ a42e <x103o >a42e t32e^ x402e c12o <a14o >x402e c40e
a32e c14o^ c32e^ <d3o <A32o <A31o >a32e b22e b14e t12e t22e a22e^ t02e a02e a12e^ <X201e <d4o <A42o
b24e t14e a14e b04e x124e >x124e t44e t04e^ a04e >a14e t34e <a11o >a04e a44e c04e c11o^ t24e a24e^
a34e <X402o <A34e >a44e c34e^ c44e <d3e >a34e b03e b43e^ t33e <d2o <X124e <A23o b23e b33e t23e a23e^
x223e a33e c33e^ t13e^ <b13e >a33e t03e a03e t43e a43e a13e^ <x434o <x402o >a43e c02e c43e c43o^
<x124e <x201e <x110e >x223e c03e c11e c24e c20e <more <a41o c41o^ c13e
"""

TURNED = """
a01e a01o a03e a04e a10e a12e a14e a20o a21e a23o a24e a24o a31o a32e a32o a33e a34e a34o a40e a40o
a41e a42e a43o a44o b01o b03e b03o b04o b10e b10o b12o b13e b13o b21o b22e b23e b23o b24e b24o b31e
b31o b34e b40o b42e b42o b43e b44o c01o c02o c03o c12o c13e c20e c20o c22o c32o d2o d3e d4o x124e
x201e x223e x241o x434o
"""
